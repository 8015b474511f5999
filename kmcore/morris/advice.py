"""The words of a hint: why a step is good, and what each player threatens."""

from functools import cache

from kmcore.morris.board import CAPTURING, ORIGIN_UNIT, Board
from kmcore.morris.effects import Effect, threats_of
from kmcore.morris.topology import Topology
from kmcore.morris.values import Threat, ThreatKind
from kmcore.values import Player

# The first effect that a step has is its reason.
_REASONS = {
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


def reason_for(step: int, effects: int) -> str:
    plain = "captures" if step // ORIGIN_UNIT == CAPTURING else "improves_position"
    return _first_reason(effects) or plain


@cache
def _first_reason(effects: int) -> str | None:
    return next((reason for effect, reason in _REASONS.items() if effects & effect.value), None)


def find_threats(topology: Topology, board: Board) -> list[Threat]:
    marks = board.marks
    nodes: dict[Player, dict[ThreatKind, list[int]]] = {
        1: threats_of(board, 1),
        2: threats_of(board, 2),
    }
    return [
        Threat(
            kind, player, topology.named([node, *_partners(topology, marks, player, kind, node)])
        )
        for kind in nodes[1]
        for player in nodes
        for node in nodes[player][kind]
    ]


def _partners(
    topology: Topology, marks: str, player: Player, kind: ThreatKind, node: int
) -> list[int]:
    """The player's pieces in the groups that arriving on `node` would complete or open."""
    wanted = kind if kind in ("square", "ko") else "mill"
    gaps = 2 if kind == "fork" else 1
    partners = set()
    for group_kind, group in topology.groups_through(node):
        own = [member for member in group if marks[member] == str(player)]
        free = sum(marks[member] == "." for member in group)
        if group_kind == wanted and (free, len(own)) == (gaps, len(group) - gaps):
            partners.update(own)
    return sorted(partners)
