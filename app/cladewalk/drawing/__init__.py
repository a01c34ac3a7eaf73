"""Tree geometry, computed once for a page's SVG and for matplotlib."""
