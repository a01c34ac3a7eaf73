"""Tables, which have no signature to say what they hold. They are read in three steps.

splitting   text -> Table            the user's own cells
finding     Table -> Roles, doubts   what it holds, and which rows and columns are names, data or left out
applying    Table + Roles -> Dataset with no further guess
"""
