"""Measures the strength ladder."""
