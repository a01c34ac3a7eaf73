"""Distances between taxa: counting, correcting, and the conditions that they may meet."""
