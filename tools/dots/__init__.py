"""Makes the weights of the dots evaluation: self-play, exact labels and training."""
