"""Alignments, in the formats that have a signature."""
