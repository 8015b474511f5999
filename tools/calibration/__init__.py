"""Sets the strength ladders and fits the chance models, from games."""
