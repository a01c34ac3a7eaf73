"""The bootstrap: one replicate whole, then many, then their consensus."""
