"""Measures the tablebase: its build, its values, its probes and its play."""
