"""The colours, and the marks that tell the players apart without them."""

from rich.text import Text

NAMES = {1: "Gold", 2: "Coral"}
COLOURS = {0: "#8a93a6", 1: "#e6ae25", 2: "#ff6f61"}  # 0 is for an owner who is not known
PIECES = {1: "●", 2: "◆"}

FAINT = "#6b7488"
LABEL = "#8a93a6"
LATEST = "bold"  # in the terminal's own colour, which is white on a dark ground
SUGGESTED = "bold #35c48d"
VERDICTS = {"inaccuracy": LABEL, "mistake": "#f08c2e", "blunder": "bold #f0475b"}

ASCII = str.maketrans("●◆·•─│━┃┄┆▸○▄▀█…", "XO.+-|=|.:>*.'#~")

NAME_CELLS = 30  # a name has that many characters at most, but they may be wide


def user_name(text: str) -> Text:
    """A name that a user chose. Only the screen makes it safe to print."""
    shown = Text(text)
    shown.truncate(NAME_CELLS, overflow="ellipsis")
    return shown


def name(player: int) -> Text:
    return Text.assemble((NAMES[player], f"bold {COLOURS[player]}"))
