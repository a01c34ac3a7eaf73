"""Matrices: their shapes and values, and the formats in which programs write them."""
