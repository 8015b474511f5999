import pytest

from kmclient import Link
from tests.client.matches import API_KEY
from tests.client.stand_in import PASS, stand_in
from tests.terminal.programs import SMALL, the_line


def test_a_key_is_used_and_left_nowhere(user, keyed):
    by_flag = ["--api-key", API_KEY, "--server", keyed.url]
    by_variable = {"KM_API_KEY": API_KEY, "KM_SERVER": keyed.url}
    runs = [
        user.run(*by_flag, "host", "--json", typed="link\nexport room\n"),
        user.run("play", *SMALL, typed="a1-b1\nhint\nexport game\n", **by_variable),
        user.run("hint", *SMALL, "--server", keyed.url, KM_API_KEY=API_KEY, KM_SERVER=""),
    ]
    assert [(run.returncode, run.stderr) for run in runs] == [(0, "")] * 3
    files = [path for path in user.folder.rglob("*") if path.is_file()]
    assert {path.parent.name for path in files} >= {"seats", "saves"}
    assert API_KEY not in str([run.stdout for run in runs] + [path.read_text() for path in files])


@pytest.mark.parametrize(
    ("key", "code", "message"),
    [
        ("", 1, "needs an API key for this; give"),
        (f"{API_KEY}x", 1, "does not accept this API key; give"),
        (f"{API_KEY}\r", 2, "printable ASCII"),
    ],
)
def test_a_bad_key_is_explained_and_not_shown(user, keyed, key, code, message):
    ended = user.run("host", "--json", KM_SERVER=keyed.url, KM_API_KEY=key)
    assert message in the_line(ended, code)
    assert API_KEY not in ended.stdout + ended.stderr


@pytest.mark.full
def test_without_a_key_a_game_against_the_computer_is_refused_before_it_starts(user, keyed):
    ended = user.run("play", KM_SERVER=keyed.url)
    assert "needs an API key to play the computer; give" in the_line(ended, 1)
    assert (ended.stdout, user.home.exists()) == ("", False)
    assert "needs an API key" in the_line(user.run("match", KM_SERVER=keyed.url), 1)
    typed = "a1-b1\nhint\na2-b2\n"
    ended = user.run("play", "--two-players", typed=typed, KM_SERVER=keyed.url)
    assert "needs an API key" in the_line(ended, 1)
    assert "Coral plays a2-b2." in ended.stdout


def test_a_key_goes_only_to_the_server_that_it_was_given_for(user, client, server):
    host, no_stream = client.create_room("dots"), (404, "", {})
    with stand_in(server) as other:
        link = str(Link(other.url, host.room.id, host.invite))
        static = f"{server.url}/?api={other.url}#room={host.room.id}"

        def keys_sent(calls, *words, **variables):
            other.plan[:], other.api_keys[:] = [*[PASS] * calls, no_stream], []
            user.run(*words, KM_API_KEY=API_KEY, **variables)
            assert len(other.api_keys) == calls + 1
            return set(other.api_keys)

        assert keys_sent(2, "join", link) == {None}
        assert keys_sent(1, "join", link, "--api-key", "k" * 22) == {None}  # to the saved seat
        assert keys_sent(0, "watch", static) == {None}
        assert keys_sent(0, "watch", link, KM_SERVER="") == {None}
        assert keys_sent(0, "hint", "--server", other.url) == {None}
        assert keys_sent(1, "join", link, KM_SERVER=f"{other.url}/") == {API_KEY}
        assert keys_sent(0, "watch", link, "--server", other.url, "--api-key", "k") == {"k"}
