"""The conditions in words, as steps, worksheets and the page of the fit give them."""

CLOCK = "Under a clock, the two largest distances among any three taxa are equal."
TREE = "Four taxa make two pairs in three ways. On a tree, the two largest of the three sums are equal."
TRIANGLE = "On a real tree, no detour through a third taxon is shorter than the direct way."
GAP = "The gap is the largest less the second largest."
NOTATION = "In each row, i, j, k and l are its taxa in the order given, and ij is short for d(i, j)."
