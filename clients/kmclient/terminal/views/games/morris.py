"""Morris, on the cube and on the classic board."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from rich.text import Text

from kmclient import Hint, MorrisBoard, MorrisState
from kmclient.games import Options, PlayedStep, Player
from kmclient.terminal.views import theme
from kmclient.terminal.views.games.base import Flag, GameView, Variant
from kmclient.terminal.views.games.morris_board import draw_morris, fit_net
from kmclient.terminal.views.words import count, in_words, listed

_MATE_SCORE = 20_000  # beyond any count of pieces
_THREATS_SHOWN = 4  # the gravest come first
_THREATS = {
    "mill": "a mill",
    "fork": "a fork",
    "running_mill": "a running mill",
    "square": "a square",
    "ko": "a KO",
}
_ENDINGS = {
    "ko": "a KO, with a whole face",
    "too_few_pieces": "{loser} has too few pieces left",
    "blocked": "{loser} can't move",
    "repetition": "the same position came three times",
    "no_progress": "too many moves went by without a capture",
}


class MorrisView(GameView[MorrisBoard, MorrisState]):
    variants: ClassVar[Mapping[str, Variant]] = {
        "cube": Variant("Moara 3D", {"board": "cube"}),
        "classic": Variant("Nine Men's Morris", {"board": "classic"}),
        "morris": Variant(None, {}),
    }
    flags: ClassVar[Mapping[str, Flag]] = {
        "protect_mills": Flag(bool, "Morris: pieces in mills are captured last")
    }
    reasons: ClassVar[Mapping[str, str]] = {
        "ko": "fills a face: a KO",
        "wins": "wins the game",
        "stops_ko": "stops a KO",
        "closes_square": "closes a square",
        "closes_mill": "closes a mill",
        "threatens_ko": "threatens a KO",
        "stops_square": "stops a square",
        "blocks_mill": "blocks a mill",
        "threatens_square": "threatens a square",
        "forks": "threatens two mills at once",
        "threatens_mill": "threatens a mill",
        "blocks_fork": "prevents a double threat",
        "builds": "builds toward a mill",
        "captures": "takes a piece",
        "takes_junction": "takes a junction, where the most lines meet",
        "restricts": "leaves the enemy fewer moves",
        "spoils_line": "spoils a line that the enemy has begun",
        "gains_mobility": "gains room to move",
        "improves_position": "improves the position",
    }
    default_reason: ClassVar[str] = "improves_position"

    def draw(
        self,
        board: MorrisBoard,
        state: MorrisState,
        suggested: Sequence[str],
        size: tuple[int, int],
    ) -> list[Text]:
        return draw_morris(board, state, suggested, fit_net(*size))

    def counts(self, state: MorrisState, player: Player) -> str:
        counts = [f"{state.on_board[player - 1]} on the board"]
        if in_hand := state.in_hand[player - 1]:
            counts.append(f"{in_hand} to place")
        if state.phase[player - 1] == "fly":
            counts.append("flying")
        return ", ".join(counts)

    def describe_board(self, options: Options) -> str:
        board, protects = str(options.get("board")), options.get("protect_mills")
        if protects == (board == "classic"):  # as that board is usually played
            return board
        return f"{board} (mills {'protected' if protects else 'unprotected'})"

    def mark(self, player: Player) -> str:
        return theme.PIECES[player]

    def prompt(self, state: MorrisState, player: Player) -> str:
        if state.captures_owed:
            return f"capture {count(state.captures_owed, 'piece')}"
        return f"{state.phase[player - 1]} a piece"

    def describe_turn(self, steps: Sequence[PlayedStep]) -> str:
        kinds = [event.type for step in steps for event in step.events]
        taken = [step.move[1:] for step in steps if step.move.startswith("x")]
        deeds = [_describe_move(step.move, kinds) for step in steps[: len(steps) - len(taken)]]
        if taken:
            deeds.append(f"takes {listed(taken)}")
        cheer = " KO!" if "ko" in kinds else " Well done!" if "square" in kinds else ""
        return f"{' and '.join(deeds)}.{cheer}"

    def describe_ending(self, state: MorrisState, reason: str) -> str:
        return _ENDINGS.get(reason) or super().describe_ending(state, reason)

    def describe_position(self, hint: Hint) -> Iterator[Text]:
        for threat in hint.threats[:_THREATS_SHOWN]:
            what = f" threatens {in_words(threat.kind, _THREATS)} at {threat.at[0]}."
            yield Text.assemble(theme.name(threat.player), what)

    def format_score(self, score: int) -> str:
        if self.is_mate_score(score):
            return "win" if score > 0 else "loss"
        return f"{score / 100:+.2f}"

    def is_mate_score(self, score: int) -> bool:
        return abs(score) >= _MATE_SCORE

    def save_name(self, state: MorrisState) -> str:
        return "classic" if state.options.get("board") == "classic" else "cube"


def _describe_move(move: str, events: Sequence[str]) -> str:
    place = f"with {move}" if "-" in move else f"at {move}"
    if "ko" in events:
        return f"fills a whole face {place}"
    for kind in ("square", "mill"):
        if closed := events.count(kind):
            return f"closes {count(closed, kind) if closed > 1 else f'a {kind}'} {place}"
    return f"plays {move}"
