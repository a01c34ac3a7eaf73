"""The bootstrap (Felsenstein 1985): redraw the sites, rebuild the tree, and count the groups."""
