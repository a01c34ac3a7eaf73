"""The kinds of data that a tree can be built from."""
