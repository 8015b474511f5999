"""The command `km`."""
