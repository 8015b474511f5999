"""What matches and self-play have measured of the engines: their ladders and chance models."""
