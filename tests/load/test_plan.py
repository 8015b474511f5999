import pytest

from bench.load.plan import read_plan


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--url 127.0.0.1:8000", "give a URL like"),
        ("--url ftp://127.0.0.1", "give a URL like"),
        ("--url http://127.0.0.1:port", "give a URL like"),
        ("--url http://me:secret@127.0.0.1", "no password"),
        ("--url http://127.0.0.1 --redis", "not allowed with"),
        ("--metrics http://127.0.0.1/metrics", "needs --url"),
        ("--users 10,,20", "'' is not a whole number"),
        ("--users 0", "'0' is not a whole number from 1"),
        ("--stage-seconds nan", "'nan' is not a number"),
        ("--time-ms 10001", "from 1 to 10000"),
        ("--boards dots,chess", "'chess' is not one of dots, classic, cube"),
        ("AiMoves Rooms", "'Rooms' is not one of AiMoves"),
        ("--api-key secret-ș", "must be printable ASCII"),
        ("--soak 1 --users 1,2", "a soak is one stage"),
        ("--users 5 --min-users 6", "no stage has so many"),
    ],
)
def test_a_bad_option_is_explained(arguments, message, capsys):
    with pytest.raises(SystemExit, match="2"):
        read_plan(arguments.split())
    printed = capsys.readouterr().err
    assert message in printed
    assert "secret" not in printed


def test_a_local_server_is_sent_a_key_only_if_it_has_keys(monkeypatch):
    monkeypatch.delenv("KM_API_KEYS", raising=False)
    assert read_plan(["--api-key", "secret"]).api_key is None
    monkeypatch.setenv("KM_API_KEYS", "load:secret")
    assert read_plan(["--api-key", "secret"]).api_key == "secret"
