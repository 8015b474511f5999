"""Reads KM_REDIS_URL: redis-py's URLs, with a list of hosts and a scheme for Sentinel added."""

import re
from typing import Any, NamedTuple
from urllib.parse import unquote

from redis.asyncio.connection import AbstractConnection, Connection, parse_url
from redis.exceptions import RedisError

Address = tuple[str, int]

_URL = re.compile(
    r"(?P<scheme>rediss?|unix)(?P<sentinel>(?<!unix)\+sentinel)?://"
    r"(?:(?P<user>[^/?]*)@)?(?P<hosts>[^/?@]*)(?P<path>/[^?]*)?(?P<query>\?[^@#]*)?"
)
_REDIS_PORT, _SENTINEL_PORT = 6379, 26379
_HIGHEST_PORT = 65535
_FORM = "redis://[USER:PASSWORD@]HOST[:PORT][,HOST…][/DB], with rediss:// for TLS"
_ESCAPES = "in a password, write / as %2F, ? as %3F, @ as %40 and # as %23"
_SENTINEL_FORM = "redis+sentinel://[USER:PASSWORD@]HOST[:PORT][,HOST…]/SERVICE[/DB]"


class Target(NamedTuple):
    seeds: list[Address]  # Redis servers, or Sentinels if there is a service
    service: str | None
    options: dict[str, Any]
    sentinel_options: dict[str, Any]

    def connection(self, address: Address) -> AbstractConnection:
        """A connection that is not yet open. It never retries, and its Link minds the time."""
        options: dict[str, Any] = self.options | {"protocol": 3, "socket_timeout": None}
        if "path" not in options:
            options["host"], options["port"] = address
        connection: AbstractConnection = options.pop("connection_class", Connection)(**options)
        return connection


def read_url(url: str) -> Target:
    """Raises ValueError with a message that leaves out the URL, since it may hold a password."""
    parts = _URL.fullmatch(url)
    if not parts:
        raise ValueError(f"expected {_FORM}, or {_SENTINEL_FORM}; {_ESCAPES}")
    scheme, user, path, query = (parts[name] or "" for name in ("scheme", "user", "path", "query"))
    service = None
    if parts["sentinel"]:
        service, _, database = path[1:].partition("/")
        if not service:
            raise ValueError(f"the service is missing from {_SENTINEL_FORM}")
        service, path = unquote(service), f"/{database}"
    if scheme != "unix" and not re.fullmatch("/?[0-9]*", path):
        raise ValueError(f"the database must be a number; {_ESCAPES}")
    port = _SENTINEL_PORT if service else _REDIS_PORT
    seeds = [_address(host, port) for host in parts["hosts"].split(",")]
    options: dict[str, Any] = dict(parse_url(f"{scheme}://{path}{query}"))
    # Kept from parse_url, whose errors quote what they can't read.
    for name, text in zip(("username", "password"), user.partition(":")[::2], strict=True):
        if text:
            options[name] = unquote(text)
    sentinel_options = {
        name: options.pop(f"sentinel_{name}", None) for name in ("username", "password")
    }
    if scheme == "rediss":
        tls = {name: value for name, value in options.items() if name.startswith("ssl_")}
        sentinel_options |= {"ssl": True, **tls}
    target = Target(seeds, service, options, sentinel_options)
    try:
        target.connection(seeds[0])
    except (TypeError, RedisError) as error:
        raise ValueError(f"an option in the query is wrong: {error}") from None
    return target


def _address(text: str, default_port: int) -> Address:
    parts = re.fullmatch(r"(?:\[(?P<six>[^]]+)\]|(?P<name>[^:]*))(?::(?P<port>[0-9]{1,5}))?", text)
    if not parts or int(parts["port"] or 0) > _HIGHEST_PORT:
        raise ValueError(f"each host is HOST or HOST:PORT; {_ESCAPES}")
    return parts["six"] or parts["name"] or "localhost", int(parts["port"] or default_port)
