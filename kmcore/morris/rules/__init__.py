"""Board representation, move generation and the end of the game, for both boards."""
