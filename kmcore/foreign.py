"""What Sanmill and PlayOK write, in our own terms. Both play classic Morris."""

import re

from kmcore.errors import InvalidPositionError, InvalidRecordError

TAGS = "Variant", "FEN", "GameType"  # those that say what game is played
CLASSIC = {"game": "morris", "board": "classic"}

_VARIANTS: dict[str, dict[str, str]] = {  # by their letters and digits alone
    **{name: {} for name in ("", "standard")},
    **dict.fromkeys(("ninemensmorris", "9mensmorris", "standard9mm", "mühle", "muehle"), CLASSIC),
    **{name: {"game": "dots"} for name in ("dots", "dotsandboxes")},
    **{name: {"game": "morris"} for name in ("morris", "moara")},
    **{name: {"board": name} for name in ("classic", "cube")},
    "moara3d": {"game": "morris", "board": "cube"},
}
_PLAYOK_MORRIS = "70,0"
_PLAYOK_NODES = "a7 d7 g7 b6 d6 f6 c5 d5 e5 a4 b4 c4 e4 f4 g4 c3 d3 e3 b2 d2 f2 a1 d1 g1"
_PLAYOK_NAMES = {str(number): node for number, node in enumerate(_PLAYOK_NODES.split(), 1)}
_PLAYOK_NUMBER = re.compile(r"(?<![a-wyzA-WYZ0-9])[0-9]+")
_LONGEST_PLAYOK_MOVE = 20

_FEN_NODES = "d5 e5 e4 e3 d3 c3 c4 c5 d6 f6 f4 f2 d2 b2 b4 b6 d7 g7 g4 g1 d1 a1 a4 a7"
_FEN_MARKS = {"O": "1", "@": "2", "*": "."}
_FEN_START = re.compile(r"[\s\ufeff]*+[O@*X]{8}/[O@*X]{8}/[O@*X]{8}")
_COUNT = "([0-9]{1,9})"
_FEN = re.compile(
    rf"(\S+) ([wb]) [a-z] ([a-z?]) {_COUNT} {_COUNT} {_COUNT} {_COUNT}"
    # Each side's captures owed and five fields of no concern, or in the old form only the mover's.
    rf"(?: {_COUNT} {_COUNT}(?: -?[0-9]+){{5}}| {_COUNT}) {_COUNT} [0-9]+(?: ids:nodes)?( .*)?",
    re.DOTALL,
)
_FEN_VARIANT_STATE = re.compile(r" [a-z]+:")  # of other ways to capture
_MOST_FEN_FIELDS = 20


def as_own_tags(name: str, value: str) -> dict[str, str]:
    """What one of `TAGS` says, as the values of our own tags, by their names in lower case."""
    if name.lower() == "fen":
        return CLASSIC | {"position": position_from_fen(value)}
    if name.lower() == "gametype":
        if value.replace(" ", "") != _PLAYOK_MORRIS:
            raise InvalidRecordError.of("other_game", tag="GameType", text=value)
        return CLASSIC
    variant = re.sub(r"[\W_]", "", value[:100].lower())
    if variant == "custom":
        raise InvalidRecordError.of("custom_rules")
    if variant not in _VARIANTS:
        raise InvalidRecordError.of("other_game", tag="Variant", text=value)
    return _VARIANTS[variant]


def from_playok(move: str) -> str:
    """`10-1x23` is `a4-a7xd1`. Whatever is not a point's number is left for the game to refuse."""
    if len(move) > _LONGEST_PLAYOK_MOVE:
        return move
    return _PLAYOK_NUMBER.sub(lambda number: _PLAYOK_NAMES.get(number[0], number[0]), move)


def is_fen(text: str) -> bool:
    return _FEN_START.match(text) is not None


def position_from_fen(fen: str) -> str:
    found = _FEN.fullmatch(" ".join(fen.lstrip("\ufeff").split(maxsplit=_MOST_FEN_FIELDS)))
    if not (found and _FEN_START.fullmatch(found[1])):
        raise InvalidPositionError.of("fen_malformed")
    board, side, action, *numbers, further = found.groups()
    if "X" in board or _FEN_VARIANT_STATE.match(further or ""):
        raise InvalidPositionError.of("fen_other_rules")
    if further:
        raise InvalidPositionError.of("fen_has_more")
    on_first, hand_first, on_second, hand_second, *owed, quiet = (int(n or 0) for n in numbers)
    turn = 1 if side == "w" else 2
    counts_agree = (board.count("O"), board.count("@")) == (on_first, on_second)
    if not counts_agree or owed[2 - turn] or (action == "r") != any(owed):
        raise InvalidPositionError.of("fen_miscounted")
    owners = dict(zip(_FEN_NODES.split(), board.replace("/", ""), strict=True))
    marks = "".join(_FEN_MARKS[owners[node]] for node in sorted(owners))
    return f"{marks} {turn} {hand_first} {hand_second} {sum(owed)} {quiet}"
