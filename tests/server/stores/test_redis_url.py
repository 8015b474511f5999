import pytest

from kmserver.settings import read_settings
from kmserver.stores.redis.url import read_url


@pytest.mark.parametrize(
    ("url", "seeds", "service", "options"),
    [
        ("redis://cache", [("cache", 6379)], None, {}),
        ("redis://:p%40ss@[::1]:7/2", [("::1", 7)], None, {"password": "p@ss", "db": 2}),
        ("redis://:a#[b]@c@host", [("host", 6379)], None, {"password": "a#[b]@c"}),
        ("redis://u:p@a:1,b/", [("a", 1), ("b", 6379)], None, {"username": "u", "password": "p"}),
        ("redis+sentinel://a,b:2/main/3", [("a", 26379), ("b", 2)], "main", {"db": 3}),
    ],
)
def test_the_parts_of_a_url(url, seeds, service, options):
    assert read_url(url)[:3] == (seeds, service, options)


@pytest.mark.parametrize(
    ("url", "cause"),
    [
        ("http://:hunter2@host", "expected redis://"),
        ("redis://:hunter2@host:port", "HOST:PORT"),
        ("redis://:hunter2@host:99999", "HOST:PORT"),
        ("redis://:hunter2/x@host", "%2F"),
        ("redis://:1?hunter2=x@host", "%3F"),
        ("redis://:hunter2@host?colour=red", "colour"),
        ("redis+sentinel://:hunter2@host", "service is missing"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause, capsys):
    with pytest.raises(SystemExit):
        read_settings([], {"KM_REDIS_URL": url})
    message = capsys.readouterr().err
    assert cause in message
    assert "hunter2" not in message
