"""The server, its caches and its long jobs."""
