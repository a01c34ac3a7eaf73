"""Asks a walkthrough’s questions and marks the answers. It knows no particular method."""
