"""The procedures that a walkthrough can show, one to a folder. They are listed in `registry`."""
