"""Retrograde analysis, and the build that writes its results to a folder."""
