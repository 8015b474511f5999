"""A hint's annotations: the reason for each step, and both players' threats."""

from collections.abc import Iterator
from functools import cache

from kmcore.morris.explain.effects import Effect, effects_of_step, threats_of
from kmcore.morris.explain.positional import Gain, chief_gain
from kmcore.morris.rules.board import CAPTURING, ORIGIN_UNIT, Board
from kmcore.morris.rules.topology import Topology
from kmcore.morris.values import Threat
from kmcore.values import Player

_PLAYERS: tuple[Player, ...] = (1, 2)
_BY_SEVERITY = ("ko", "square", "running_mill", "mill", "fork")

REASONS = {
    "ko": "It completes a face.",
    "wins": "It ends the game by a capture or a blockade.",
    "stops_ko": "It removes the enemy's threat to complete a face.",
    "closes_square": "It completes a ring, for four captures.",
    "closes_mill": "It completes a mill.",
    "threatens_ko": "It makes it possible to complete a face next turn.",
    "stops_square": "It removes the enemy's threat to close a square.",
    "blocks_mill": "It removes the enemy's threat to close a mill.",
    "threatens_square": "It makes it possible to close a square next turn.",
    "forks": "It makes two new mill threats at once.",
    "threatens_mill": "It makes a new mill threat.",
    "blocks_fork": "It takes away a node where the enemy could fork.",
    "builds": "It makes two in a row, with the third node free.",
    "captures": "It is any other capture.",
    "takes_junction": "It arrives where four lines or three mills meet.",
    "restricts": "It leaves the enemy fewer slides.",
    "spoils_line": "It enters a line in which the enemy could have built a mill.",
    "gains_mobility": "It gives its side more slides.",
    "improves_position": "It is any other step.",
}

# The first effect that a step has is its reason.
_TACTICAL_REASONS = {
    Effect.KO: "ko",
    Effect.WINS: "wins",
    Effect.STOPS_KO: "stops_ko",
    Effect.CLOSES_SQUARE: "closes_square",
    Effect.CLOSES_MILL: "closes_mill",
    Effect.THREATENS_KO: "threatens_ko",
    Effect.STOPS_SQUARE: "stops_square",
    Effect.BLOCKS_MILL: "blocks_mill",
    Effect.THREATENS_SQUARE: "threatens_square",
    Effect.FORKS: "forks",
    Effect.THREATENS_MILL: "threatens_mill",
    Effect.BLOCKS_FORK: "blocks_fork",
    Effect.BUILDS: "builds",
}
_POSITIONAL_REASONS = {
    Gain.JUNCTION: "takes_junction",
    Gain.RESTRICTION: "restricts",
    Gain.SPOILT_LINE: "spoils_line",
    Gain.MOBILITY: "gains_mobility",
    Gain.NOTHING: "improves_position",
}


def reason_for(board: Board, step: int) -> str:
    if tactical := _first_reason(effects_of_step(board, step)):
        return tactical
    if step // ORIGIN_UNIT == CAPTURING:
        return "captures"
    return _POSITIONAL_REASONS[chief_gain(board, step)]


@cache
def _first_reason(effects: int) -> str | None:
    return next(
        (reason for effect, reason in _TACTICAL_REASONS.items() if effects & effect.value), None
    )


def list_threats(topology: Topology, board: Board) -> list[Threat]:
    """Both players', the gravest first."""
    found = [threat for player in _PLAYERS for threat in _threats_by(topology, board, player)]
    return sorted(found, key=lambda threat: _BY_SEVERITY.index(threat.kind))


def _threats_by(topology: Topology, board: Board, player: Player) -> Iterator[Threat]:
    pieces = {node for node, mark in enumerate(board.marks) if mark == str(player)}
    nodes, forks = threats_of(board, player)
    for kind, targets in nodes.items():
        for target in targets:
            if kind == "fork":
                origin, gaps = forks[target]
                after = pieces - {origin} | {target}
                partners = _partners(topology, after, "mill", gaps) - {target}
            else:
                group_kind = kind if kind in ("square", "ko") else "mill"
                partners = _partners(topology, pieces, group_kind, [target])
            yield Threat(kind, player, topology.named([target, *sorted(partners)]))


def _partners(topology: Topology, pieces: set[int], wanted: str, gaps: list[int]) -> set[int]:
    """The pieces in the groups of a kind that lack only one of `gaps`."""
    return {
        node
        for gap in gaps
        for kind, group in topology.groups_through(gap)
        if kind == wanted and len(pieces.intersection(group)) == len(group) - 1
        for node in group
        if node != gap
    }
