"""The level “Tree only”: the student works on paper, and hands in the finished tree."""
