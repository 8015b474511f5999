"""Turns what the server says into lines of styled text. Nothing here prints or calls."""
