"""Matches, speed and tuning for the Morris engine."""
