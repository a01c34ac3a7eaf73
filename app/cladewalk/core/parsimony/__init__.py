"""The fewest changes, or the least cost, by which a tree can explain some data."""
