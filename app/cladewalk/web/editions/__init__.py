"""Cladewalk without a server: a walkthrough as one file, a static site, and a package for a course system.

All three are one page, the shell, which shows the application's own pages in frames. They differ in where
those come from: an archive that was rendered ahead, or the application itself, run in the browser by Pyodide.
"""
