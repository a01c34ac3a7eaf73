"""What features use to run: services, the cache of computed procedures, static files, and route marks.

Threads, processes and compression belong to `server`, which no feature imports.
"""
