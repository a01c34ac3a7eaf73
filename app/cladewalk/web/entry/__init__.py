"""The home page, and the form for one’s own data."""
