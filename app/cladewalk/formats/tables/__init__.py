"""Tables, which have no signature to say what they hold. `reader` takes them through three stages.

1. `splitting.split.table_in`: text -> `Table`, the user's own cells.
   Where only spaces part them, it tries the splits that suit each kind, and asks stage 2 which one fits.
2. `finding.find.find_roles`: `Table` -> `Roles` and doubts. All guessing about rows and columns is here.
   a. Try `pairs`, `sequences`, `matrix` and `records` in turn. Each proposes roles, and needs evidence.
   b. Put the user's `Choices` over those roles.
   c. Check the roles against the whole table: for a `second_table`, and for `strays` among the rows.
3. `applying.apply.dataset_of`: `Table` and `Roles` -> `Dataset`, or an error that names its cell.

The stages hand on `cells`, `roles` and `choices`. What a single cell looks like is in `headings`, `letters`
and `states`. A `verbatim` table is one that Cladewalk wrote, whose title takes the place of stage 2.
"""
