"""Asks a real server each operation's example, and ships the answers for the OpenRPC document."""

import json
import re
import tempfile
import time
from pathlib import Path
from string import Template
from typing import Any

import httpx
from websockets.sync.client import connect

from kmserver.operations import OPERATIONS
from kmserver.schema.examples import rpc_example
from kmserver.schema.openrpc import EXAMPLE_RESULTS
from tools.processes import HOST, Server

# Of the server that `prepare` is given. A pong is due within half of it, so it has to outlast
# a pause of the client.
PRESENCE_SECONDS = 1.5

_SECRET = re.compile(r'"(id|token|invite|connection)": "(?:\d+-)?[0-9a-f]{22,}"')


def prepare(http: httpx.Client, name: str) -> dict[str, str]:
    """What an example's variables stand for, in a room where its call makes sense."""
    mode = "computer" if name in ("room.level", "room.undo", "room.cancel") else "online"
    plan = {"game": "dots", "options": {"rows": 2, "cols": 2}, "require_presence": False}
    clock = {"clock": {"initial_s": 600}} if name == "room.claim" else {}
    host = http.post("/v1/rooms", json=plan | clock | {"mode": mode}).raise_for_status().json()

    def post(action: str, seat: Any, **fields: object) -> Any:
        headers = {"Authorization": f"Bearer {seat['token']}"} if seat else {}
        path = f"/v1/rooms/{host['room']['id']}/{action}"
        return http.post(path, json=fields, headers=headers).raise_for_status().json()

    request = ""
    if mode == "computer":
        post("move", host, move="a1-b1")
    elif name != "room.join":
        guest = post("join", None, invite=host["invite"])
        if name not in ("room.rematch", "room.draw"):
            request = post("rematch", guest)["request"]["id"]
    if clock:
        time.sleep(3 * PRESENCE_SECONDS + 0.05)  # until the guest has been away for long enough
    secrets = {"ROOM": host["room"]["id"], "TOKEN": host["token"], "INVITE": host["invite"] or ""}
    return {"REQUEST": request, **secrets}


def as_variable(secret: re.Match[str]) -> str:
    return f'"{secret[1]}": "${"ROOM" if secret[1] == "id" else secret[1].upper()}"'


def main() -> None:
    lines = []
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder), presence_ttl=PRESENCE_SECONDS) as server,
        httpx.Client(base_url=server.url, trust_env=False) as http,
    ):
        for name, operation in OPERATIONS.items():
            with connect(f"ws://{HOST}:{server.port}/ws", proxy=None) as socket:
                socket.send(Template(rpc_example(operation)).substitute(prepare(http, name)))
                result = json.dumps(json.loads(socket.recv())["result"])
            lines.append(f'"{name}": {_SECRET.sub(as_variable, result)}')
    Path(str(EXAMPLE_RESULTS)).write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
