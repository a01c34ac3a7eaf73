"""Readers and writers. Start at `reader`, which leads to all the others."""
