"""Makes the Morris engine's weights: `selfplay` writes games, and `tune` trains on them."""
