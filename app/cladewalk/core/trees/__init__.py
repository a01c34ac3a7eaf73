"""Trees, and what can be measured on them or done to them."""
