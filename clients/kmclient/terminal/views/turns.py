"""Turns in words: the last one, and the move list."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import attrgetter

from rich.text import Text

from kmclient.games import PlayedStep
from kmclient.terminal.views import theme
from kmclient.terminal.views.games import VIEWS


def describe_turns(steps: Sequence[PlayedStep], game: str, since: int) -> list[Text]:
    """Each turn that has a step past the first `since`, told from its start."""
    if since >= len(steps):
        return []
    first = steps[since].turn
    return [_sentence(turn, game) for turn in _turns([at for at in steps if at.turn >= first])]


def describe_history(steps: Sequence[PlayedStep], game: str) -> Iterator[Text]:
    if not steps:
        yield Text("No step has been played.")
    for turn in _turns(steps):
        yield Text.assemble((f"{turn[0].turn:4}. ", theme.LABEL), _sentence(turn, game))


def _turns(steps: Sequence[PlayedStep]) -> list[list[PlayedStep]]:
    return [list(turn) for _, turn in groupby(steps, attrgetter("turn"))]


def _sentence(turn: Sequence[PlayedStep], game: str) -> Text:
    deeds = Text(VIEWS[game].describe_turn(turn))
    deeds.highlight_words([step.move for step in turn], "bold")
    return Text.assemble(theme.name(turn[0].player), " ", deeds)
