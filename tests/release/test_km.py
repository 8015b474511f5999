"""The release's saved games and seats open in km."""

import shutil
from hashlib import sha256

import pytest

from tests.release.samples import FOLDER, assert_keeps, samples, site_with_samples
from tests.terminal.programs import User


@pytest.fixture(scope="module")
def url(tmp_path_factory):
    with site_with_samples("sqlite", tmp_path_factory.mktemp("site")) as site:
        yield site.servers[0].url


@pytest.fixture
def user(url, tmp_path):
    with User(tmp_path / "user", url) as user:
        shutil.copytree(FOLDER / "km", user.home)
        yield user


@pytest.mark.parametrize("save", samples("km-saves"), ids=lambda save: " ".join(save["words"]))
def test_a_saved_game_resumes(user, save):
    then = save["state"]
    typed = "resume\n" * then["paused"] + then["legal"][0] + "\n"
    resumed, *_, last = user.events("play", *save["words"], typed=typed)
    assert_keeps(resumed, then, but=["thinking_ms"])
    assert min(resumed["thinking_ms"]) > 0
    assert last["moves"][: len(then["moves"]) + 1] == [*then["moves"], then["legal"][0]]


def seat_name(server, room):
    return sha256(f"{server} {room}".encode()).hexdigest()[:32]


@pytest.mark.parametrize("seat", samples("km-seats"), ids=["host", "guest"])
def test_a_link_leads_back_to_a_saved_seat(user, url, seat):
    """A seat's file is named after the server's address, which is another one now."""
    old_url = seat["watch"].partition("/#")[0]
    old, new = (seat_name(server, seat["room"]) for server in (old_url, url))
    [file] = user.home.glob(f"seats/{old}-*.json")
    file.with_name(file.name.replace(old, new)).write_text(file.read_text().replace(old_url, url))
    events = user.events("join", seat["watch"].replace(old_url, url))
    [taken] = [event for event in events if event["type"] == "seat"]
    assert (taken["room"], taken["seat"]) == (seat["room"], seat["seat"])
    assert taken["invite"] == (seat["invite"] and seat["invite"].replace(old_url, url))
