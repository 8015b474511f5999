"""One client floods a server that has its default limits, while a second is timed."""
