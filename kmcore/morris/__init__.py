"""Morris, on the cube and on the classic board."""

from kmcore.morris.game import Morris

__all__ = ["Morris"]
