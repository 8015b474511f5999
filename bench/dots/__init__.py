"""Measurements of the dots engine."""
