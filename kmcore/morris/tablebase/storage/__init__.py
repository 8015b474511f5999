"""The files of a tablebase, and the cache through which they are read."""
