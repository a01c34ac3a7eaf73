"""Counting the groups of many trees, and building their consensus."""
