"""A tree that is given rather than built."""
