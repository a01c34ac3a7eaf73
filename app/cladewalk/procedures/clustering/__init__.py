"""What the rounds of all clustering methods share."""
