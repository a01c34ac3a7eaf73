"""A matrix: `roles` finds where it would lie, and `evidence` says whether it is one."""
