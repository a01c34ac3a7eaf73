"""The pages and downloads of a walkthrough."""
