"""The second step: what a table holds, the roles of its rows and columns, and doubts. It starts in `find`."""
