"""The third step: the dataset that a table holds, given its roles. It starts in `apply`."""
