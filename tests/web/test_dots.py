from playwright.sync_api import expect

from kmcore import write_record
from tests.web.games import dots_after

GOLD, CORAL, WHITE = "rgb(246, 196, 83)", "rgb(255, 134, 114)", "rgb(255, 255, 255)"


def test_edges_and_boxes_show_their_owners(tab):
    tab.press("Two players")
    tab.play("a1-b1 a1-a2 a2-b2 b1-b2")
    for edge, colour in {"a1-b1": GOLD, "a1-a2": CORAL, "b1-b2": WHITE}.items():
        expect(tab.cell(edge).locator(".stroke")).to_have_css("stroke", colour)
    box = tab.page.get_by_role("img", name="Box a1: Coral")
    expect(box).to_have_text("2")
    expect(box.locator("rect")).to_have_css("fill", CORAL)
    expect(tab[".card[aria-current=true]"]).to_contain_text("Coral")
    expect(tab["#announcer"]).to_contain_text("Coral drew b1-b2, and has taken 1 box.")
    expect(tab["[data-fact=boxes] dt"]).to_have_text(["Boxes marked 1", "Boxes marked 2"])


def test_the_computer_plays_its_run_one_edge_at_a_time(tab):
    tab.load(dots_after("a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2", rows=1, cols=3), "computer")
    tab.page.evaluate(
        """() => {
          window.seen = [];
          const count = () => document.querySelectorAll(".box[data-owner='2']").length;
          new MutationObserver(() => seen.push(count()))
            .observe(document.getElementById("board"), {attributes: true, subtree: true});
        }"""
    )
    tab.play("a1-a2")
    tab.expect_status("Coral wins! The score is 0\u20133.")
    assert set(tab.page.evaluate("seen")) == {0, 1, 2, 3}


def test_a_hint_gives_its_reason_and_chains_can_be_shown(tab):
    tab.load(dots_after("a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 a1-a2", rows=1, cols=3))
    tab.press("Hint", "Show chains")
    expect(tab["#hint-text"]).to_contain_text("Try b1-b2. It takes a box")
    expect(tab["#hint-text"]).to_contain_text("you win by 3")
    expect(tab[".suggested"]).to_have_attribute("data-cell", "b1-b2")
    expect(tab[".box.chain"]).to_have_text(["3", "3", "3"])
    tab.check_accessibility()
    tab.play("b1-b2")
    expect(tab["#hint-text"]).to_be_hidden()
    expect(tab[".box.chain"]).to_have_text(["2", "2"])


def test_the_largest_board_is_played_from_a_swedish_start(tab):
    tab.press("Two players", "New game")
    expect(tab["select[name=cols] option"]).to_have_text(list("1234567"))
    tab.choose_options(rows=7, cols=7, opening="swedish")
    expect(tab["[data-cell]"]).to_have_count(112)
    expect(tab["[data-cell][data-owner='0']"]).to_have_count(28)
    tab.cell("g7-g8").click()
    expect(tab.cell("g7-g8")).to_have_attribute("data-owner", "1")
    tab.page.reload()
    expect(tab["[data-cell][data-owner='0']"]).to_have_count(28)
    tab.import_file(write_record(dots_after("b2-c2")).encode())  # it has no Opening tag
    tab.expect_taken(1)
    expect(tab["[data-cell][data-owner='0']"]).to_have_count(0)


def test_an_icelandic_start_has_two_sides_drawn(tab):
    tab.press("New game")
    tab.choose_options(rows=2, cols=3, opening="icelandic")
    tab.expect_taken(5)
    assert tab.taken() == dict.fromkeys(["a1-b1", "b1-c1", "c1-d1", "a1-a2", "a2-a3"], "0")


def test_an_opening_that_would_close_a_box_is_refused_and_the_game_goes_on(visit):
    tab = visit(network_may_fail=True)
    tab.press("Two players", "New game")
    tab.choose_options(rows=1, cols=1, opening="swedish")
    expect(tab["#failure-text"]).to_contain_text("would close a box")
    tab.play("a1-b1")
    expect(tab["#failure"]).to_be_hidden()


def test_a_hint_teaches_the_long_chain_rule(tab):
    moves = "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 d1-e1 d2-e2 a3-b3 a4-b4 b3-c3"
    tab.load(dots_after(moves, rows=3, cols=4))
    tab.press("Hint")
    expect(tab["#hint-text"]).to_contain_text(
        "Gold has control. Long chains on the board: 1. With those to come, Gold wants an even"
    )
