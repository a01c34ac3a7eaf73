"""Parsimony: one site up and down a tree, then all sites, then all trees."""
