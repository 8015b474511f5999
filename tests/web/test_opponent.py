"""The computer as an opponent: its strengths, and the side that the player takes."""

import pytest
from playwright.sync_api import expect

from tests.web.games import dots_after

pytestmark = pytest.mark.full

ONE_BOX = dots_after("a1-b1 a1-a2 a2-b2 b1-b2", rows=1, cols=1)  # which Coral takes


def choose_strength(tab, strength):
    tab["#level"].click()
    tab["[name=strength]"].select_option(str(strength))
    tab.confirm()
    expect(tab["#level"]).to_have_text(f"Strength: {strength}")


def test_the_strengths_stand_beside_the_levels(tab, client):
    tab["#level"].click()
    expect(tab["[name=strength] option"]).to_have_count(20)
    expect(tab["[name=strength] option:checked"]).to_contain_text("≈ Medium")
    tab.press("Cancel")
    choose_strength(tab, 3)
    tab.page.reload()
    with tab.page.expect_request("**/v1/ai/move") as request:
        tab.play("a1-b1")
    assert request.value.post_data_json["strength"] == 3
    tab.expect_taken(2)


@pytest.mark.parametrize(("human", "way", "strength"), [(2, "up", 8), (1, "down", 6)])
def test_after_a_game_the_next_strength_is_suggested(tab, human, way, strength):
    choose_strength(tab, 7)
    tab.load(ONE_BOX, "computer", human)
    tab.press(f"Go {way} to strength {strength}")
    expect(tab["#level"]).to_have_text(f"Strength: {strength}")
    tab.expect_status("Your turn")
    tab.expect_taken(human - 1)


def test_a_level_is_followed_by_a_strength_and_the_last_strength_by_none(tab):
    tab.load(ONE_BOX, "computer", 2)
    tab.expect_text("#suggestion", "Go up to strength")
    choose_strength(tab, 20)
    tab.page.reload()
    expect(tab["#start-review"]).to_be_visible()
    expect(tab["#suggestion"]).to_be_hidden()


def test_the_player_takes_coral(tab):
    tab.press("New game")
    tab.choose_options(side=2)
    tab.expect_taken(1)
    tab.page.reload()
    tab.expect_status("Your turn")
    expect(tab[".card h2"]).to_have_text(["Gold computer", "Coral you"])
    expect(tab["#undo"]).to_be_disabled()
    opening = tab.taken()
    tab.play([tab["[data-cell][data-owner='']"].first.get_attribute("data-cell")])
    tab.expect_taken(3)
    tab.press("Undo")
    tab.expect_taken(1)
    assert tab.taken() == opening
