"""Servers that share a store, and the people who play on them."""

import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager

import httpx

from tests.server.calls import ok, refused
from tools.processes import Redis, Server


class Person:
    """Someone in a room, at one replica: a seat if there is a token, or else a spectator."""

    def __init__(self, site, replica, id, token=None):
        self.site, self.replica, self.id, self.token = site, replica, id, token
        self.server = site.servers[replica % len(site.servers)]
        self._url = f"{self.server.url}/v1/rooms/{id}"
        self._headers = {"Authorization": f"Bearer {token}"} if token else {}

    def elsewhere(self):
        return Person(self.site, self.replica + 1, self.id, self.token)

    def spectator(self):
        return Person(self.site, self.replica, self.id)

    def post(self, action, **fields):
        return self.site.http.post(f"{self._url}/{action}", json=fields, headers=self._headers)

    def do(self, action, **fields):
        return ok(self.post(action, **fields))

    def cannot(self, action, code, status=409, **fields):
        return refused(self.post(action, **fields), status, code)

    def get(self, **query):
        return self.site.http.get(self._url, params=query, headers=self._headers)

    def look(self, **query):
        return ok(self.get(**query))

    def until(self, condition):
        """Watch, without showing the token, for a Room that meets the condition."""
        deadline = time.monotonic() + 20
        room = self.spectator().look()
        while not condition(room):
            assert time.monotonic() < deadline, room
            room = self.spectator().look(after=room["seq"], wait=1)
        return room

    def open(self, kind, resume=None):
        return kind(self.server.port, self.id, self.token, resume)

    def follow(self, kind, resume=None):
        return self.open(kind, resume).start()


class Site:
    def __init__(self, servers, redis, http):
        self.servers, self.redis, self.http = servers, redis, http

    def post_room(self, replica=0, **fields):
        url = self.servers[replica % len(self.servers)].url
        return self.http.post(f"{url}/v1/rooms", json={"game": "dots"} | fields)

    def create(self, **fields):
        """The host, who has the invite."""
        seat = ok(self.post_room(**fields), 201)
        host = Person(self, 0, seat["room"]["id"], seat["token"])
        host.invite = seat["invite"]
        return host

    def pair(self, **fields):
        """A host, and a guest at the other replica."""
        host = self.create(**fields)
        seat = host.spectator().elsewhere().do("join", invite=host.invite)
        return host, Person(self, 1, host.id, seat["token"])

    def stored(self, id):
        if self.redis:
            return self.redis.ask("GET", f"km:room:{{{id}}}")
        row = self.sql("SELECT room FROM rooms WHERE id = ?", id)
        return row and row[0]

    def store(self, id, content):
        if self.redis:
            self.redis.ask("SET", f"km:room:{{{id}}}", content, "EX", 3600)
        else:
            self.sql("INSERT OR REPLACE INTO rooms VALUES (?, ?, ?)", id, 2**62, content)

    def archived(self, id, slot):
        if self.redis:
            return self.redis.ask("HGET", f"km:room:{{{id}}}:rounds", slot)
        return self.sql("SELECT content FROM archive WHERE id = ? AND slot = ?", id, slot)[0]

    def archive(self, id, slot, content):
        if self.redis:
            self.redis.ask("HSET", f"km:room:{{{id}}}:rounds", slot, content)
        else:
            self.sql("INSERT OR REPLACE INTO archive VALUES (?, ?, ?)", id, slot, content)

    def sql(self, query, *values):
        path = self.servers[0].folder / "data" / "rooms.sqlite3"
        with closing(sqlite3.connect(path)) as database, database:
            return database.execute(query, values).fetchone()


@contextmanager
def serving(folder, redis=None, replicas=2, **settings):
    """Replicas on `redis`, or on the Redis of a `redis_url`, or one with the embedded store."""
    if redis:
        settings = {"redis_url": redis.url} | settings
    servers = [
        Server(folder, **settings) for _ in range(replicas if "redis_url" in settings else 1)
    ]
    with ExitStack() as stack, httpx.Client(timeout=30) as http:
        with ThreadPoolExecutor() as threads:
            list(threads.map(stack.enter_context, servers))
        yield Site(servers, redis, http)
        for server in servers:
            assert "Traceback" not in server.log, server.log


@contextmanager
def site_with(store, folder, **settings):
    with ExitStack() as stack:
        redis = stack.enter_context(Redis(folder)) if store == "redis" else None
        yield stack.enter_context(serving(folder, redis, **settings))


def play(host, guest, moves):
    """Make each move from the seat whose turn it is. The host is player 1."""
    room = host.look()
    for move in moves:
        room = (host, guest)[room["state"]["turn"] - 1].do("move", move=move)
    return room


def connected(room):
    return [seat["connected"] for seat in room["seats"]]


def clocks(room):
    return [seat["thinking_ms"] for seat in room["seats"]]


def timeless(room):
    """A Room without what depends on when it was asked for, and by whom."""
    seats = [seat | {"thinking_ms": None} for seat in room["seats"]]
    return room | {"now": None, "expires_at": None, "you": None, "seats": seats}
