"""Neighbor-joining and its half-sum shortcut."""
