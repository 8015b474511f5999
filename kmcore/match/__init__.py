"""`kmmatch`: matches between any two players, ours or other programs."""
