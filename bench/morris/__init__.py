"""Matches and speed measurements for the Morris engine."""
