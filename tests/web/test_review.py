from itertools import pairwise

import pytest
from playwright.sync_api import expect

from kmcore import Dots, Morris
from tests.web.games import played_out

IS_FILLED = """(plot, [owner, x, y]) =>
    plot.querySelector(`polygon[data-owner="${owner}"]`).isPointInFill(new DOMPoint(x, y))"""


@pytest.fixture(scope="module")
def game():
    """It is small enough for a review to be exact, and the lead changes hands."""
    return played_out(Dots(rows=2, cols=2), ("easy", "hard"))


@pytest.fixture(scope="module")
def review(game):
    return game.review(time_ms=60_000)


@pytest.fixture
def deciding(review):
    return review.summary.deciding_step


@pytest.fixture
def reviewer(tab, game, deciding):
    tab.load(game)
    tab.press("Review the game")
    tab.expect_text("#review-summary", f"Step {deciding}, by Gold, decided the game.")
    tab.expect_taken(deciding)
    return tab


def test_it_opens_at_the_deciding_mistake_and_steps_through(reviewer, deciding):
    expect(reviewer["#plot .deciding"]).to_be_visible()
    reviewer.check_accessibility()
    reviewer.page.keyboard.press("Home")
    reviewer.expect_taken(0)
    reviewer.press("Next step")
    reviewer.expect_taken(1)
    reviewer.press("Go to the mistake")
    reviewer.expect_taken(deciding)
    reviewer.press("Back to the game")
    reviewer.expect_taken(12)
    expect(reviewer["#review"]).to_be_hidden()


@pytest.mark.full
def test_it_gives_accuracy_reasons_and_the_better_line(reviewer, game, review, deciding):
    for player, accuracy in enumerate(review.summary.accuracy, 1):
        expect(reviewer.fact(player, "accuracy")).to_have_text(f"{accuracy:.0f}%")
    judged = review.steps[deciding - 1]
    say = "key => import('./js/language.js').then(({ t }) => t(key))"
    reason = reviewer.page.evaluate(say, f"dots.reason.{judged.reason}")
    reviewer.expect_text("#review-text", f"Gold: {judged.move}. A blunder. {reason}")
    line = reviewer["#better-line button:visible"].all_inner_texts()
    reviewer.expect_text("#review-text", f"{line[0]} was better by {judged.loss}.")
    expect(reviewer[".suggested"]).to_have_attribute("data-cell", line[0])
    reviewer.press(line[1])
    reviewer.expect_taken(deciding + 1)
    assert set(reviewer.taken()) == {*game.moves[: deciding - 1], *line[:2]}


@pytest.mark.full
def test_try_again_plays_the_computer_from_before_the_mistake(reviewer, game, deciding):
    reviewer.press("Try again from here")
    reviewer.expect_status("Your turn")
    assert set(reviewer.taken()) == set(game.moves[: deciding - 1])
    expect(reviewer[".card h2"]).to_have_text(["Gold you", "Coral computer"])
    assert reviewer.stored("dots.shared")["spec"]["moves"] == list(game.moves)


@pytest.mark.full
def test_try_again_asks_before_it_replaces_a_saved_game(tab, game):
    tab.load(game, "computer")
    tab.press("Review the game", "Try again from here")
    tab.expect_text("#question", "This replaces your saved game")
    tab.press("Cancel")
    assert tab.stored("dots.computer")["spec"]["moves"] == list(game.moves)


@pytest.mark.full
def test_no_button_of_a_review_takes_back_a_move(reviewer, game, deciding):
    expect(reviewer["#undo"]).to_be_hidden()
    reviewer.press("Previous step")
    reviewer.expect_taken(deciding - 1)
    assert reviewer.stored("dots.shared")["spec"]["moves"] == list(game.moves)


@pytest.mark.full
def test_the_plot_fills_only_the_leaders_side(reviewer):
    plot = reviewer["#plot"]
    curve = plot.locator("polyline").get_attribute("points").split()
    corners = [tuple(map(float, corner.split(","))) for corner in curve]
    level = float(plot.locator(".level").get_attribute("y1"))
    leaders = set()
    for (x, y), (next_x, next_y) in pairwise(corners):
        at, lead = (x + next_x) / 2, level - (y + next_y) / 2
        filled = [
            (owner, side)
            for owner in (1, 2)
            for side in (1, -1)
            if plot.evaluate(IS_FILLED, [owner, at, level - side])
        ]
        assert filled == ([(1, 1)] if lead > 1 else [(2, -1)] if lead < -1 else [])
        leaders.update(filled)
    assert len(leaders) == 2


@pytest.mark.full
def test_a_mistake_is_not_said_to_improve_the_position(tab):
    def with_default_reasons(route):
        review = route.fetch().json()
        for step, verdict in zip(review["steps"], ["best", "blunder"], strict=False):
            step.update(reason="improves_position", best_reason="closes_mill", verdict=verdict)
        route.fulfill(json=review)

    tab.load(played_out(Morris(board="classic"), ("easy", "medium")))
    tab.page.route("**/ai/review", with_default_reasons)
    tab.press("Review the game")
    tab["#review-step"].fill("1")
    tab.expect_text("#review-text", "A best move. It improves your position.")
    tab["#review-step"].fill("2")
    tab.expect_text("#review-text", "A blunder.")
    expect(tab["#review-text"]).not_to_contain_text("improves")
