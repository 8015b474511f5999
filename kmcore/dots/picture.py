"""The picture of a game of dots and boxes."""

from kmcore.dots.values import DotsLayout, DotsState
from kmcore.drawing.picture import NOBODY, Picture, status_of


def picture_of(state: DotsState, layout: DotsLayout) -> Picture:
    picture = Picture("{} Boxes: {} to {}.".format(status_of(state), *state.scores))
    top = 2 * state.options.rows
    places = {name: (1 + 2 * x, top - 2 * y) for name, (x, y) in layout.dots.items()}
    for name, (x, y) in places.items():
        picture.nodes[x, y] = NOBODY
        picture.labels |= {(0, y): name[1:], (x, top + 1): name[0]}
    for edge, owner in state.edges.items():
        start, end = edge.split("-")
        picture.lines.append((places[start], places[end], owner))
    for box, owner in state.boxes.items():
        left, bottom = places[box]
        picture.boxes[left + 1, bottom - 1] = owner
    return picture
