"""Trees as text: Newick, alone or in NEXUS, and lists of edges."""
