"""A typed client for the kmcore server, and the terminal program `km`."""
