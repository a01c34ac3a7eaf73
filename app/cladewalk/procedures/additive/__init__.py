"""Additive phylogeny: limbs going down, and the tree regrown coming back up."""
