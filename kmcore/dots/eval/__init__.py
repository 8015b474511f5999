"""The static evaluation: a graph neural network over the position's strings-and-coins graph."""
