"""Server addresses, and the invite and watch links that the web client shares too."""

from dataclasses import dataclass, field
from typing import Self
from urllib.parse import parse_qsl, urlencode

import httpx

_HIGHEST_PORT = 65535


def check_server(url: str) -> str:
    """A server's address in one spelling, without a closing slash."""
    try:
        parts = httpx.URL(url if "://" in url else f"http://{url}")
        parts.host.encode("idna")  # as the resolver will
        usable = parts.scheme in ("http", "https") and parts.host
    except (httpx.InvalidURL, UnicodeError):
        usable = False
    if not usable or (parts.port or 0) > _HIGHEST_PORT:
        raise ValueError(f"{url!r} is not a server's address, such as http://127.0.0.1:8000")
    return str(parts.copy_with(query=None, fragment=None)).rstrip("/")


@dataclass(frozen=True)
class Link:
    """With an invite it takes the free seat; without, it only lets one watch."""

    server: str
    room_id: str
    invite: str | None = field(default=None, repr=False)

    @classmethod
    def parse(cls, text: str) -> Self:
        page, _, fragment = text.strip().partition("#")
        fields = dict(parse_qsl(fragment))
        if "room" not in fields:
            raise ValueError("that is not a room's link, which ends in /#room=ID&invite=INVITE")
        # A web client on a static host names its server in the query.
        api = dict(parse_qsl(page.partition("?")[2])).get("api")
        server = check_server(api or page).removesuffix("/index.html")
        return cls(server, fields["room"], fields.get("invite"))

    def __str__(self) -> str:
        fields = {"room": self.room_id} | ({"invite": self.invite} if self.invite else {})
        return f"{self.server}/#{urlencode(fields)}"
