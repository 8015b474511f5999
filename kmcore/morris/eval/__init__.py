"""Static evaluation: threat detection, features, and a small network over them."""
