from playwright.sync_api import expect

from kmcore import Dots

GOLD, CORAL, WHITE = "rgb(246, 196, 83)", "rgb(255, 134, 114)", "rgb(255, 255, 255)"


def game_after(moves, **options):
    game = Dots(**options)
    game.play(moves)
    return game


def test_a_whole_game_against_the_computer_by_keyboard_alone(tab):
    keys = tab.page.keyboard
    tab.tab_to(tab.button("New game"))
    keys.press("Enter")
    for key in ("2", "Tab", "2", "Tab", "Space"):
        keys.press(key)
    expect(tab["[data-cell]"]).to_have_count(12)
    tab.tab_to(tab["[data-cell]"])
    while True:
        expect(tab["#status"]).not_to_contain_text("thinking")
        if len(tab.taken()) == 12:
            break
        edge = tab["[data-cell][data-owner='']"].first.get_attribute("data-cell")
        tab.play([edge], tab.choose_by_keys)
    tab.expect_status("The score is")
    assert sum(int(tab.fact(player, "boxes").inner_text()) for player in (1, 2)) == 4


def test_edges_and_boxes_show_their_owners(tab):
    tab.press("Two players")
    tab.play("a1-b1 a1-a2 a2-b2 b1-b2")
    for edge, colour in {"a1-b1": GOLD, "a1-a2": CORAL, "b1-b2": WHITE}.items():
        expect(tab.cell(edge).locator(".stroke")).to_have_css("stroke", colour)
    box = tab.page.get_by_role("img", name="Box a1: Coral")
    expect(box).to_have_text("2")
    expect(box.locator("rect")).to_have_css("fill", CORAL)
    expect(tab[".card[aria-current=true]"]).to_contain_text("Coral")
    expect(tab["#announcer"]).to_contain_text("Coral played b1-b2. A box is taken.")


def test_the_computer_plays_its_run_one_edge_at_a_time(tab):
    tab.load(game_after("a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2", rows=1, cols=3), "Computer")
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
    tab.load(game_after("a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 a1-a2", rows=1, cols=3))
    tab.press("Hint", "Show chains")
    expect(tab["#hint-text"]).to_contain_text("Try b1-b2. It takes a box")
    expect(tab["#hint-text"]).to_contain_text("you win by 3")
    expect(tab[".suggested"]).to_have_attribute("data-cell", "b1-b2")
    expect(tab[".box.chain"]).to_have_text(["3", "3", "3"])
    tab.check_accessibility()
    tab.play("b1-b2")
    expect(tab["#hint-text"]).to_be_hidden()
    expect(tab[".box.chain"]).to_have_text(["2", "2"])


def test_a_review_marks_the_deciding_mistake_and_steps_through(tab):
    game = Dots(rows=3, cols=3)
    while game.turn:
        game.push(game.best_move("easy", seed=len(game.moves)).move)
    deciding = game.review().summary.deciding_step
    tab.load(game)
    tab.press("Review the game")
    expect(tab["#review-summary"]).to_contain_text(f"Step {deciding},")
    expect(tab["#review-text"]).to_contain_text("A blunder.")
    expect(tab["#plot .deciding"]).to_be_visible()
    tab.expect_taken(deciding)
    expect(tab[".suggested"]).to_have_count(1)
    tab.check_accessibility()
    tab.page.keyboard.press("Home")
    tab.expect_taken(0)
    tab.press("Next step")
    tab.expect_taken(1)
    tab.press("Close")
    tab.expect_taken(24)


def test_a_phone_plays_by_touch_without_scrolling_sideways(visit):
    tab = visit(viewport={"width": 360, "height": 740}, has_touch=True, is_mobile=True)
    tab.button("Two players").tap()
    tab.play("a1-b1 e4-e5", lambda name: tab.cell(name).tap())
    tab.button("Moara 3D").tap()
    tab.play("Fd2", lambda name: tab.cell(name).tap())
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
