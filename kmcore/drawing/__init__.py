"""Draws any game from its picture: as text, and as SVG."""
