"""Looks positions up in the tables."""
