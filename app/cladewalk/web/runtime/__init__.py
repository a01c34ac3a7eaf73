"""What features use to run: services, the cache of computed procedures, static files, and long jobs.

Threads, processes and compression belong to `server`, which no feature imports.
"""
