"""Runs the engine's searches beside the event loop."""
