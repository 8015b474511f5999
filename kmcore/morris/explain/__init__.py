"""Explanations for people: reasons, threats, events, and why a step is illegal."""
