"""Tells a player how others come to their room, and how they come back themselves."""

from kmclient import Link, Room
from kmclient.terminal.screen import Screen
from kmclient.terminal.views.listings import describe_kind


def show_links(screen: Screen, link: Link, room: Room) -> None:
    is_open = room.status == "waiting"
    invite = str(link) if is_open and link.invite else None
    watch = str(Link(link.server, link.room_id))
    screen.emit("seat", room=link.room_id, seat=room.you, invite=invite, watch=watch)
    if is_open and room.public:
        kind = describe_kind(room.state.game, room.state.options, room.clock)
        screen.say(f"While you wait here, the lobby lists this game: {kind}.")
    if invite:
        screen.say("Send this link to your opponent, for km join or a browser:", f"  {invite}")
    screen.say("Anyone can watch at this link, and km join brings you back by it:")
    screen.say(f"  {watch}", "Type a step, or help.")
