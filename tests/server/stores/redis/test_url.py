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
        (
            "unix:///run/redis?db=1",
            [("localhost", 6379)],
            None,
            {"unix_socket_path": "/run/redis", "db": 1},
        ),
        (
            "rediss://a?ssl_cert_reqs=none",
            [("a", 6379)],
            None,
            {"ssl": True, "ssl_cert_reqs": "none"},
        ),
        ("redis://a?socket_timeout=5&health_check_interval=9&protocol=3", [("a", 6379)], None, {}),
        ("redis://a?decode_responses=False&retry_on_timeout=0", [("a", 6379)], None, {}),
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
        ("redis://:hunter2@host?decode_responses=True", "remove decode_responses"),
        ("redis://:hunter2@host?retry_on_timeout=yes", "could run twice"),
        ("redis://:hunter2@host?retry_on_error=ConnectionError", "could run twice"),
        ("redis://:hunter2@host?retry=3", "could run twice"),
        ("redis://:hunter2@host?max_connections=5", "max_connections"),
        ("redis://:hunter2@host?parser_class=x", "parser_class"),
        ("redis://:hunter2@host?ssl_ca_certs=x", "ssl_ca_certs"),
        ("rediss://:hunter2@host?ssl_cert_reqs=maybe", "maybe"),
        ("redis://:hunter2@host?db=one", "'db'"),
        ("unix://:hunter2@", "socket is missing"),
        ("redis+sentinel://:hunter2@host", "service is missing"),
    ],
)
def test_a_bad_url_is_explained_without_its_password(url, cause, capsys):
    with pytest.raises(SystemExit):
        read_settings([], {"KM_REDIS_URL": url})
    message = capsys.readouterr().err
    assert cause in message
    assert "hunter2" not in message
