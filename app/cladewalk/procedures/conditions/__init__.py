"""The clock and tree conditions, triple by triple and quartet by quartet."""
