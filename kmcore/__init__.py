"""The engine for dots and boxes and for Morris. What this module exports is its public API."""

from kmcore.budget import Cancel
from kmcore.dots import Dots
from kmcore.errors import (
    GameError,
    GameOverError,
    IllegalMoveError,
    InvalidMoveError,
    InvalidOptionsError,
    InvalidPositionError,
    InvalidRecordError,
    MoveError,
    TooManyStepsError,
)
from kmcore.game import Game
from kmcore.morris import Morris
from kmcore.morris.tablebase.errors import TablebaseError
from kmcore.morris.tablebase.reader import Tablebase
from kmcore.record import read_record, read_records, write_record
from kmcore.registry import GAMES, new_game
from kmcore.values import Choice, Event, Hint, Level, Outcome, Player, Result, Review, State

__all__ = [
    "GAMES",
    "Cancel",
    "Choice",
    "Dots",
    "Event",
    "Game",
    "GameError",
    "GameOverError",
    "Hint",
    "IllegalMoveError",
    "InvalidMoveError",
    "InvalidOptionsError",
    "InvalidPositionError",
    "InvalidRecordError",
    "Level",
    "Morris",
    "MoveError",
    "Outcome",
    "Player",
    "Result",
    "Review",
    "State",
    "Tablebase",
    "TablebaseError",
    "TooManyStepsError",
    "new_game",
    "read_record",
    "read_records",
    "write_record",
]
