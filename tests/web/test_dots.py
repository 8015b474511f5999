from playwright.sync_api import expect

from kmcore import Dots, write_record

GOLD, CORAL, WHITE = "rgb(246, 196, 83)", "rgb(255, 134, 114)", "rgb(255, 255, 255)"


def game_after(moves, **options):
    game = Dots(**options)
    game.play(moves)
    return game


def test_a_whole_game_against_the_computer_by_keyboard_alone(tab):
    keys = tab.page.keyboard
    tab.tab_to(tab.button("New game"))
    keys.press("Enter")
    expect(tab["select[name=rows]"]).to_be_focused()
    for key in ("2", "Tab", "2", "Tab", "Tab", "Space"):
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
    tab.upload(write_record(game_after("b2-c2")).encode())  # it has no Opening tag
    tab["#confirm-yes"].click()
    tab.expect_taken(1)
    expect(tab["[data-cell][data-owner='0']"]).to_have_count(0)


def test_an_opening_that_would_close_a_box_is_refused_and_the_game_goes_on(visit):
    tab = visit(network_may_fail=True)
    tab.press("Two players", "New game")
    tab.choose_options(rows=1, cols=1, opening="swedish")
    expect(tab["#failure-text"]).to_contain_text("would close a box")
    tab.play("a1-b1")
    expect(tab["#failure"]).to_be_hidden()


def test_a_hint_teaches_the_long_chain_rule(tab):
    moves = "a1-b1 a2-b2 b1-c1 b2-c2 c1-d1 c2-d2 d1-e1 d2-e2 a3-b3 a4-b4 b3-c3"
    tab.load(game_after(moves, rows=3, cols=4))
    tab.press("Hint")
    expect(tab["#hint-text"]).to_contain_text(
        "Gold has control. Long chains on the board: 1. With those to come, Gold wants an even"
    )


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
