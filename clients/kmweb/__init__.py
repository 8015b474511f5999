"""The web client: static files, in a package so that they are installed with the server."""
