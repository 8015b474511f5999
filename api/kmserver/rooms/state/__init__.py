"""A room as it is stored, checked and cached."""
