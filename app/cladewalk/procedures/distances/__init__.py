"""The steps from the data as read to the starting matrix: one module for each kind of data."""
