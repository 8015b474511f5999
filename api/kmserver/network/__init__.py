"""Connections: accepting them, bounding them, and closing them when the server stops."""
