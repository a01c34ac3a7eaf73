"""Reading and writing what an address says."""
