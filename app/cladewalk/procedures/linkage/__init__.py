"""UPGMA and its relatives."""
