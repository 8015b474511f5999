"""What happens on a hidden face of the cube is shown, or marked on that face's button."""

import pytest
from playwright.sync_api import expect

from kmcore import Morris
from tests.web.games import morris_after, morris_sample, played_out

pytestmark = pytest.mark.full

OPPOSITE = dict(zip("FBLRUD", "BFRLDU", strict=True))


def expect_marked(tab, kind, faces):
    marked = tab[f".cube .segments button:has([data-mark={kind}])"]
    expect(marked).to_have_text(list(faces))


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_the_face_of_the_computers_mill_is_shown(visit, motion):
    tab = visit(reduced_motion=motion)
    tab.load(morris_after("Rb2 Fe4 Rf6 Ff4"), "computer")
    tab.play("Rd5")  # on R, which has the mill's last node too
    tab.expect_text("#last-turn", "Coral closed a mill at Fg4 and took R")
    tab.expect_front_face("F")
    expect(tab[".formed:not(.away)"]).to_have_count(3)
    expect_marked(tab, "last", "R")
    expect(tab.button("R: right face, has the last turn")).to_be_visible()


@pytest.mark.parametrize(
    ("sample", "face"), [("a square is owed only", "U"), ("KO while placing", "F")]
)
def test_the_face_of_a_square_or_a_ko_is_shown_to_a_spectator(visit, client, sample, face):
    game, moves = morris_sample(sample)
    host = client.create_room("morris", game.options, position=game.start)
    client.join(host.room.id, host.invite)
    tab = visit(f"{client.url}/#room={host.room.id}")
    tab.turn_to(OPPOSITE[face])
    host.move(moves[0])
    tab.expect_front_face(face)
    expect(tab["#celebration"]).to_be_visible()
    expect(tab["#celebration"]).not_to_contain_text("You")


def test_a_flights_origin_is_marked(tab):
    game, moves = morris_sample("a capture down to fifteen")
    game.play(moves)  # the last is Dd2-Rc5
    tab.load(game)
    tab.expect_front_face("R")
    expect_marked(tab, "last", "D")
    tab.turn_to("D")
    expect_marked(tab, "last", "R")


def test_pieces_to_capture_are_marked(tab):
    tab.load(morris_after("Fb2 Bd6 Fd2 Dd2 Ff2"))
    expect_marked(tab, "capturable", "BD")
    tab.turn_to("B")
    expect_marked(tab, "capturable", "D")
    tab.play("xBd6")
    expect_marked(tab, "capturable", "")


def test_a_hint_is_shown_and_then_marked(tab):
    tab.load(morris_after("Bb2 Fd6 Bd2 Fc3"))
    tab.press("Hint")
    expect(tab[".suggested:not(.away)"]).to_have_count(1)
    face = tab[".suggested"].get_attribute("data-cell")[0]
    tab.turn_to(OPPOSITE[face])
    expect_marked(tab, "suggested", face)


def test_a_reviews_better_step_is_marked(tab):
    tab.load(played_out(Morris()))
    with tab.page.expect_response("**/ai/review") as response:
        tab.press("Review the game")
    steps = response.value.json()["steps"]
    worst = max(range(len(steps)), key=lambda index: steps[index]["loss"])
    tab["#review-step"].fill(str(worst + 1))
    face = steps[worst]["best"].removeprefix("x")[0]
    tab.expect_text("#review-text", f"{worst + 1}. ")
    expect(tab[f".suggested[data-cell^={face}]"].first).to_be_attached()
    # A node on an edge of the cube is in sight from two faces, but never from the opposite one.
    tab.turn_to(OPPOSITE[face])
    expect(tab.face_button(face).locator("[data-mark=suggested]")).to_be_visible()


def test_the_nodes_names_can_be_shown(tab):
    tab.load(morris_after("Fd2"))
    tab.page.mouse.move(0, 0)  # the node under the pointer shows its name too
    expect(tab[".tag:visible"]).to_have_text(["Fd2"])
    tab.press("Show names")
    tab.page.reload()
    expect(tab[".tag:visible"]).to_have_count(24)


def test_a_first_visit_tells_of_dragging_and_the_rings(tab):
    tab.press("Moara 3D")
    tab.expect_text("#tip", "Drag the cube to turn it. Rings: white is the last turn")
    tab.press("OK")
    tab.page.reload()
    tab.expect_status("Place a piece")
    expect(tab["#tip"]).to_be_hidden()
