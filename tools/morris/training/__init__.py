"""Fits the evaluation and the policy to samples of games, and quantises them."""
