"""The least play that shows a server to be keeping rooms."""

import secrets

import httpx

from tests.server.calls import ok

ATTEMPTS = 10


def start_game(server):
    """The id of a new room in which a1-b1 has been played."""
    rooms = f"{server.url}/v1/rooms"
    host = ok(_write(rooms, game="dots"), 201)
    id = host["room"]["id"]
    ok(_write(f"{rooms}/{id}/join", invite=host["invite"]))
    ok(_write(f"{rooms}/{id}/move", {"Authorization": f"Bearer {host['token']}"}, move="a1-b1"))
    return id


def look(server, id):
    return httpx.get(f"{server.url}/v1/rooms/{id}", timeout=30)


def moves(server, id):
    return ok(look(server, id))["state"]["moves"]


def _write(url, headers=None, **fields):
    """This Redis waits for the disk, which on a busy machine can take longer than a call may."""
    fields["key"] = secrets.token_hex()
    for _ in range(ATTEMPTS):
        response = httpx.post(url, json=fields, headers=headers, timeout=30)
        if response.status_code != 503:
            break
    return response
