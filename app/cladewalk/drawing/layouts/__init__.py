"""Where the nodes of a tree go: one module for each shape, and the axes."""
