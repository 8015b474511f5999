"""The tablebase of classic Morris: its solver, its files and its probes."""
