"""`km lobby`: the public rooms, to join or to watch."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from kmclient import Client, Link, ListedRoom
from kmclient.terminal.errors import Exit
from kmclient.terminal.flags import GAMES
from kmclient.terminal.online.menu import Entry, run_menu
from kmclient.terminal.online.session import join_room
from kmclient.terminal.online.spectator import watch_room
from kmclient.terminal.presenter import Presenter
from kmclient.terminal.views.listings import describe_listed

_MOST_ROOMS = 100  # of each status
_EMPTY = "There is no public game now. km match starts one, and waits for an opponent."


def browse(presenter: Presenter, variant: str | None, name: str | None) -> Exit:
    def find() -> list[Entry]:
        entries = []
        for status in ("waiting", "playing"):
            rooms = list(islice(_listed(presenter.client, variant, status), _MOST_ROOMS + 1))
            entries += [_entry(presenter, room, name) for room in rooms[:_MOST_ROOMS]]
            if len(rooms) > _MOST_ROOMS:
                presenter.screen.say(f"Of the rooms {status}, these are the {_MOST_ROOMS} oldest.")
        return entries

    return run_menu(presenter, find, _EMPTY)


def _listed(client: Client, variant: str | None, status: str) -> Iterator[ListedRoom]:
    game, options = (GAMES[variant][0], GAMES[variant][1].options) if variant else (None, {})
    cursor = None
    while True:
        page = client.lobby(game, status=status, limit=_MOST_ROOMS, cursor=cursor)
        yield from (room for room in page.rooms if options.items() <= room.options.items())
        if (cursor := page.next) is None:
            return


def _entry(presenter: Presenter, room: ListedRoom, name: str | None) -> Entry:
    link, summary = Link(presenter.client.url, room.id), describe_listed(room)
    presenter.screen.emit("listed", room, link=str(link))
    if room.status == "waiting":
        return Entry(summary, f"km join '{link}'", partial(join_room, presenter, link, name))
    return Entry(summary, f"km watch '{link}'", partial(watch_room, presenter, room.id))
