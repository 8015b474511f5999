"""Has an installed release write rooms, records, saves and seats, as samples for these tests.

    python -m tests.release.make_samples VENV/bin tests/data/release-VERSION

Beside each sample goes what that release said of it. Only `expires_at` is edited afterwards.
"""

import json
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import httpx

from tests.server.calls import ok
from tests.server.sites import Site
from tools.processes import Redis, Server

NEVER = 10**14  # the latest time that a room can hold, in the year 5138
BOARDS = {
    "dots": {"game": "dots", "options": {"rows": 2, "cols": 3}},
    "classic": {"game": "morris", "options": {"board": "classic", "protect_mills": False}},
    "cube": {"game": "morris", "options": {"board": "cube"}},
}
STATES = ["waiting", "playing", "paused", "finished", "resigned", "request", "rematch", "computer"]
SETUPS = {
    "waiting": {"seat": 2},
    "paused": {"require_presence": False},
    "computer": {"mode": "computer", "level": "medium", "seat": 2},
}
STEPS = {"dots": 12, "classic": 30, "cube": 60}  # enough for boxes and captures


def play(seats, steps):
    """Seeded random steps, until so many are made or the game ends."""
    random, room = Random(1), seats[0].look()
    while room["state"]["turn"] and len(room["state"]["moves"]) < steps:
        move = random.choice(room["state"]["legal"])
        room = seats[room["state"]["turn"] - 1].do("move", move=move)


def make_room(site, board, state):
    name = f"{board}-{state}"
    fields = BOARDS[board] | {"key": f"the-idempotency-key-of-{name}"} | SETUPS.get(state, {})
    if state == "waiting":
        seats = [site.create(**fields)]
    elif state == "computer":
        seats = [site.create(**fields)]
        legal = seats[0].until(lambda room: room["state"]["turn"] == 2)["state"]["legal"]
        seats[0].do("move", move=legal[0])
        seats[0].until(lambda room: room["state"]["turn"] == 2)
    else:
        host, guest = seats = site.pair(**fields)
        play(seats, 10_000 if state == "finished" else STEPS[board])
        if state == "paused":
            guest.do("pause")
        elif state == "resigned":
            host.do("resign")
        elif state == "request":
            guest.do("undo")
        elif state == "rematch":
            guest.do("accept", request_id=host.do("rematch")["request"]["id"])
            play(seats, 3)
    return {
        "name": name,
        "create": fields,
        "invite": seats[0].invite,
        "tokens": {seat.look()["you"]: seat.token for seat in seats},
        "room": seats[0].spectator().look(),
    }


def make_rooms(site):
    return [make_room(site, board, state) for board in BOARDS for state in STATES]


def make_record(site, sample):
    state = sample["room"]["state"]
    game = {name: state[name] for name in ("game", "options", "moves")}
    game["resigned"] = 1 if sample["name"].endswith("resigned") else None
    text = ok(site.http.post(f"{site.servers[0].url}/v1/record", json=game))["record"]
    return {"name": sample["name"], "record": text, "position": state["position"]} | game


def make_km_files(km, url, home):
    def run(*words, typed=(), home=home):
        output = subprocess.check_output(
            [km, *words, "--json", "--server", url],
            input="".join(f"{line}\n" for line in typed),
            env={"KM_HOME": str(home)},
            text=True,
        )
        return [json.loads(line) for line in output.splitlines()]

    games = [
        (["dots"], ["--rows", "3", "--cols", "2", "--level", "easy"], ["a1-b1", "pause"]),
        (["dots", "--two-players"], [], ["a1-b1", "a1-a2", "a2-b2", "b1-b2"]),
        (["classic"], ["--no-protect-mills", "--level", "hard", "--nodes", "999"], ["a1"]),
        (["classic", "--two-players"], [], ["a1", "b2", "a4", "b4", "a7"]),  # owes a capture
        (["cube"], [], ["Fd2", "undo", "Bd6"]),
        (["cube", "--two-players"], [], ["Fa1", "Ud2", "pause"]),
    ]
    saves = [
        {"words": words, "state": run("play", *words, *options, typed=typed)[-1]}
        for words, options, typed in games
    ]
    hosted = run("host", "classic", "--seat", "2")[1]
    joined = run("join", run("host", "--allow-away", home=home.with_name("other"))[1]["invite"])
    return {"saves": saves, "seats": [hosted, next(e for e in joined if e["type"] == "seat")]}


def unexpiring(stored):
    return re.sub(rb'"expires_at":\d+', b'"expires_at":%d' % NEVER, stored)


def write_lines(path, values):
    path.write_text("".join(json.dumps(each, separators=(",", ":")) + "\n" for each in values))


def main(programs, output, scratch, http):
    output.mkdir()
    with (
        Redis(scratch) as redis,
        Server(scratch, [programs / "kmserver"], redis_url=redis.url) as server,
    ):
        write_lines(output / "redis-served.jsonl", make_rooms(Site([server], redis, http)))
        dump = [(key, unexpiring(redis.ask("GET", key))) for key in sorted(redis.ask("KEYS", "*"))]
        write_lines(
            output / "redis-dump.jsonl", ([each.decode() for each in pair] for pair in dump)
        )

    with Server(scratch, [programs / "kmserver"]) as server:
        site = Site([server], None, http)
        write_lines(output / "sqlite-served.jsonl", rooms := make_rooms(site))
        played = [sample for sample in rooms if sample["room"]["state"]["moves"]]
        write_lines(output / "records.jsonl", (make_record(site, sample) for sample in played))
        for name, values in make_km_files(programs / "km", server.url, scratch / "km").items():
            write_lines(output / f"km-{name}.jsonl", values)
        server.stop()
    shutil.copytree(scratch / "km", output / "km", ignore=shutil.ignore_patterns("*.lock"))
    with closing(sqlite3.connect(scratch / "data" / "rooms.sqlite3")) as database, database:
        database.create_function("unexpiring", 1, unexpiring)
        database.execute("UPDATE rooms SET expires_at = ?, room = unexpiring(room)", [NEVER])
    shutil.copy(scratch / "data" / "rooms.sqlite3", output)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, httpx.Client(timeout=30) as client:
        main(Path(sys.argv[1]).resolve(), Path(sys.argv[2]), Path(folder), client)
