"""The tree builder: loose tips that a student joins, and the form that holds them."""
