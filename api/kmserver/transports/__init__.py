"""The ways in to the table of operations, and the documents that describe them."""
