"""A taxon in each row: `roles` finds the records, and `evidence` says what they hold."""
