"""What a hint says besides scores: the reason for a step, and the chains on the board."""
