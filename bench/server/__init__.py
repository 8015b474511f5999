"""Measurements of the server, and the process helpers that its tests use too."""
