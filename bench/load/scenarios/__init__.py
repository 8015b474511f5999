"""The simulated users: what they ask for, and how they check the answers."""
