"""Choosing a side and a strength, and what is suggested after a game."""

import pytest

from kmclient.terminal.opponents import suggest_strength
from tests.terminal.programs import SMALL, the_line

ONE_BOX = "--rows", "1", "--cols", "1"  # which Coral always gets


@pytest.mark.full
def test_the_computer_opens_against_coral_and_the_side_is_kept(user):
    ended = user.run("play", *SMALL, "--seat", "coral", "--seed", "1", typed="undo\n")
    assert "nothing to undo" in the_line(ended, 1)
    assert "Coral   you" in ended.stdout
    assert "add --new" in the_line(user.run("play", "--seat", "gold"), 1)
    resumed, again, opened, swapped = user.events("play", "--seed", "1", typed="new\nnew gold\n")
    sides = [(each["computer"], len(each["moves"])) for each in (resumed, again, opened, swapped)]
    assert sides == [(1, 1), (1, 0), (1, 1), (2, 0)]
    assert "against the computer" in the_line(user.run("play", "--two-players", "--seat", "2"), 2)


@pytest.mark.full
def test_a_win_suggests_the_next_strength_up(user):
    km = user.prompt("play", *ONE_BOX, "--seat", "coral", "--strength", "7", "--seed", "1")
    km.until("> ")
    for _ in range(2):
        edge = km.ask("moves").split()[1]
        output = km.ask(edge)
    assert "Coral wins: 1 box to 0." in output
    assert "That was strength 7. For a harder game, type level 8, then new." in output


@pytest.mark.full
def test_a_level_has_its_place_among_the_strengths_of_its_board(user, client):
    medium = client.levels("dots", {"rows": 7, "cols": 7})["medium"]
    output = user.run("play", "--rows", "7", "--cols", "7", typed="level\nresign\n").stdout
    assert f" {medium - 1} [{medium}] {medium + 1} " in output
    assert f"That was strength {medium}. For an easier game, type level {medium - 1}," in output


def test_no_strength_is_suggested_past_either_end():
    assert suggest_strength(1, has_won=False) is None
    assert suggest_strength(20, has_won=True) == "You have beaten the highest strength."
