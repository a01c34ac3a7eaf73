"""Measuring text, and placing it where it can be read."""
