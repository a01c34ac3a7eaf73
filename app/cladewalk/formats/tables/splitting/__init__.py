"""The first step: from text to a table of cells. It starts in `split`."""
