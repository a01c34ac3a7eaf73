"""Gets steps ready for the templates."""
