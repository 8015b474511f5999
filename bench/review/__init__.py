"""Measures reviews and the chance that they judge by."""
