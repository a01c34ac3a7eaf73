"""Fitch–Margoliash, as it is worked by hand."""
