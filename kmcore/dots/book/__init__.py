"""The opening book: its index, its file format, and the retrograde analysis that builds it."""
