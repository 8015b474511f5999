"""What may happen in a room, as pure functions: no clock is read and nothing is stored here."""
