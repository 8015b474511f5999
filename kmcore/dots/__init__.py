"""Dots and boxes."""

from kmcore.dots.game import Dots

__all__ = ["Dots"]
