"""Public rooms. The index is only a hint: each entry is checked against its room."""
