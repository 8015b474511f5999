from xml.etree import ElementTree

import pytest

from kmcore import Dots, Morris
from tests.nim.game import Nim


def shapes(game, name):
    return ElementTree.fromstring(game._repr_svg_()).findall(f"{{*}}{name}")


def test_dots_as_text():
    game = Dots(1, 2)
    game.play("a1b1 a1a2 a2b2 b1b2 b1c1")
    assert str(game).splitlines() == [
        "2 +---+   +",
        "  | 2 |",
        "1 +---+---+",
        "  a   b   c",
        "Player 1 to move. Boxes: 0 to 1.",
    ]


def test_a_node_on_the_cubes_edge_shows_on_each_of_its_faces():
    game = Morris()
    game.play("Fa7 Fd2")
    *board, _ = str(game).splitlines()
    assert ("".join(board).count("X"), "".join(board).count("O")) == (3, 1)
    assert board[6][20] == board[8][14] == board[8][20] == "X"  # on U, L and F
    assert max(map(len, board)) <= 80
    assert len(shapes(game, "circle")) == 6 * 24


@pytest.mark.parametrize(
    "game", [Dots(7, 7, "swedish"), Dots(1, 1, position="1111"), Morris("classic")]
)
def test_every_shape_is_within_the_svg(game):
    svg = ElementTree.fromstring(game._repr_svg_())
    for circle in shapes(game, "circle"):
        assert 0 < int(circle.get("cx")) < int(svg.get("width"))
        assert 0 < int(circle.get("cy")) < int(svg.get("height"))
    assert svg.get("aria-label") == str(game).splitlines()[-1]


def test_a_game_with_no_picture_prints_its_position():
    assert (str(Nim()), Nim()._repr_svg_()) == (repr(Nim()), None)
