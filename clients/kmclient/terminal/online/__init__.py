"""Games in rooms: finding one, sitting in it and watching it."""
