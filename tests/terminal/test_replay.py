"""Stepping through a game, and trying it again. Its board is so small that all is proven."""

import pytest

from kmclient import Spec
from tests.terminal.programs import the_line

pytestmark = pytest.mark.full

MOVES = ["a1-b1", "a1-a2", "a2-b2", "b1-b2", "b1-c1", "b2-c2", "c1-c2"]
RECORD = f'[Game "dots"] [Rows "1"] [Cols "2"] [Player1 "[red]Ana"] {" ".join(MOVES)}'
BOARD = "--rows", "1", "--cols", "2"
BUDGET = "--seed", "1", "--time-ms", "10000"  # the search ends with its proofs, long before


@pytest.fixture(scope="module")
def review(client):
    return client.review(Spec(record=RECORD), seed=1, time_ms=10_000)


def open_review(user):
    (user.folder / "game").write_text(RECORD)
    km = user.prompt("review", "game", *BUDGET)
    return km, km.until("replay> ")


def test_a_review_is_stepped_through(user, review):
    km, overview = open_review(user)
    number = review.summary.deciding_step
    assert f"Step {number} decided the game." in overview
    assert overview.count(" Accuracy ") == 2
    assert "this is the start" in km.ask("back")
    first = km.ask("")
    assert "Step 1 of 7. Gold plays a1-b1." in first
    assert "[red]Ana" in first
    assert "Step 2 of 7." in km.ask("n")
    assert "Step 4 of 7. Coral takes 1 box with b1-b2." in km.ask("turn 4")
    assert "Coral wins: 2 boxes to 0." in km.ask("end")
    assert "the last step is 7" in km.ask("next")
    assert "type a step's number up to 7" in km.ask("a1-b1")
    fault = next(at for at, step in enumerate(review.steps, 1) if step.verdict != "best")
    assert f"Step {fault} of 7." in km.ask("fault")

    verdict = km.ask(str(number))
    assert "That is a blunder, the deciding one. It " in verdict
    better = verdict.partition("The better line: ")[2].split()
    assert f"{better[0]} was better" in verdict
    for shown, move in enumerate(better[:2], 1):
        board = km.ask("better")
        assert f"Instead of step {number}, {shown} of " in board
        assert move in board
    km.type("quit")
    assert km.end() == 0


def test_a_step_is_tried_again_and_no_save_is_touched(user, client):
    km, _ = open_review(user)
    km.ask("3")
    opened = km.ask("retry 20", "retry> ")
    assert "Try again as Gold." in opened
    assert "computer, strength 20" in opened
    assert "Coral plays" in km.ask("b1-c1")
    km.ask("export tried")
    tried = client.state(Spec(record=(user.folder / "tried").read_text()))
    assert (tried.moves[:3], tried.tags) == ([*MOVES[:2], "b1-c1"], {})
    assert "Gold to draw" in km.ask("new")
    assert "Step 3 of 7. Gold plays a2-b2." in km.ask("quit", "replay> ")
    assert not user.home.exists()


def test_a_summary_has_no_prompt_even_in_a_terminal(user):
    (user.folder / "game").write_text(RECORD)
    km = user.prompt("review", "game", "--summary", *BUDGET)
    output = km.until("Coral wins: 2 boxes to 0.")
    assert all(part in output for part in ("blunder", "The better line: ", " Accuracy "))
    assert km.end() == 0


def test_the_last_game_is_reviewed_and_retried_at_its_own_level(user):
    assert "no game is saved" in the_line(user.run("review"), 1)
    played = user.events("play", *BOARD, *BUDGET, "--level", "easy", typed="a1-b1\n")[-1]["moves"]
    [review] = user.events("review")
    assert [step["move"] for step in review["steps"]] == played
    km = user.prompt("review")
    km.until("replay> ")
    assert "computer, easy" in km.ask("retry", "retry> ")


def test_a_replay_leaves_the_game_in_play_as_it_was(user):
    typed = "a1-b1\na1-a2\nreplay\n1\nretry\nc1-c2\nquit\nquit\nb1-c1\n"
    events = user.events("play", "--two-players", *BOARD, *BUDGET, typed=typed)
    assert [event["step"] for event in events if event["type"] == "replay"] == [1, 1]
    assert events[-1]["moves"] == ["a1-b1", "a1-a2", "b1-c1"]
