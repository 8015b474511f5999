"""The picture of a game of Morris: the classic board is one face, and the cube a net of six."""

from kmcore.drawing.picture import NOBODY, Picture, Point, status_of
from kmcore.morris.rules.topology import TOPOLOGIES
from kmcore.morris.values import MorrisState

_NET = {"U": (1, 0), "L": (0, 1), "F": (1, 1), "R": (2, 1), "B": (3, 1), "D": (1, 2)}
_FACE_UNITS = 9, 8  # with its labels, and a gap beside it
_COLUMNS = "abcdefg"
_FLAT = TOPOLOGIES["classic"]


def picture_of(state: MorrisState) -> Picture:
    in_hand = " In hand: {} and {}.".format(*state.in_hand) if any(state.in_hand) else ""
    owed = f" Captures owed: {state.captures_owed}." if state.captures_owed else ""
    picture = Picture(f"{status_of(state)}{in_hand}{owed} X is player 1.")
    topology = TOPOLOGIES[state.options.board]
    names = {alias: topology.names[node] for alias, node in topology.aliases.items()}
    for face, cell in (_NET if topology.faces else {"": (0, 0)}).items():
        places = _add_face(picture, face, cell, scale=1 if face else 2)
        for name, place in zip(_FLAT.names, places, strict=True):
            picture.nodes[place] = state.pieces.get(names.get(face + name, face + name), NOBODY)
    return picture


def _add_face(picture: Picture, face: str, cell: Point, scale: int) -> list[Point]:
    """Its lines and labels. Gives the place of each node."""
    left, top = 1 + cell[0] * _FACE_UNITS[0], cell[1] * _FACE_UNITS[1]
    bottom = top + 6 * scale
    places = [(left + column * scale, bottom - row * scale) for column, row, _ in _FLAT.points]
    picture.lines += ((places[one], places[other], NOBODY) for one, other in _FLAT.lines)
    for index, column in enumerate(_COLUMNS):
        picture.labels[left + index * scale, bottom + 1] = column
        picture.labels[left - 1, bottom - index * scale] = str(index + 1)
    if face:
        picture.labels[left + 3, top + 3] = face
    return places
