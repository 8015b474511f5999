"""The tablebase's one error."""


class TablebaseError(Exception):
    """A folder can't be built or read as a tablebase. The message says why."""
