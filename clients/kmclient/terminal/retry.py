"""Trying a position again against the computer. No saved game is touched."""

from kmclient import State
from kmclient.terminal.local import LocalSession
from kmclient.terminal.opponents import Opponent
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.prompt import Command
from kmclient.terminal.saves import new_save
from kmclient.terminal.views.theme import NAMES


class Retry(LocalSession):
    label = "retry"

    def __init__(self, presenter: Presenter, start: State, opponent: Opponent) -> None:
        """The person takes the side that is to move."""
        seat = start.turn or 1
        save = new_save(presenter.client, start, opponent, seat)
        again = Command(lambda: self.begin_again(start, seat), "try from the same position again")
        super().__init__(presenter, save, start, {"new": again}, "go back to the replay")

    def greeting(self) -> str:
        return f"Try again as {NAMES[self.save.seat]}. This game is not saved; quit goes back."
