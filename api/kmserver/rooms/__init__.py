"""Rooms: pure rules in `rules`, and around them the service that stores and publishes."""
