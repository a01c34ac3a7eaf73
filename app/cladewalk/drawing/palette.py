"""The colours of a figure, which are those of a page in its light theme."""

INK, MUTED, GRID, EDGE, PAPER, LIT = "#1c2430", "#566070", "#e8e5dc", "#a9a598", "#ffffff", "#ffe08a"
ROLES = {"new": "#17654a", "a": "#1556a8", "b": "#a04000", "c": "#6b3fa0", "wrong": "#b3261e"}
# Dashes and gaps, drawn with round ends, so that colour is never the only cue.
DASHES = {"b": (6.0, 8.0), "c": (0.1, 7.0), "spoke": (4.0, 5.0), "cut": (8.0, 6.0)}
