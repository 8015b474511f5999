"""Streams and long polls. A change goes from a LiveRoom to its RoomWatcher to each Stream."""
