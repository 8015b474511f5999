"""Benchmarks of the server, and its fault-injection and rolling-restart runs."""
