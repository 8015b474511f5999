"""The game that a record's tags describe, before its first step."""

from collections.abc import Mapping
from typing import Any

from kmcore import foreign
from kmcore.errors import InvalidOptionsError, InvalidRecordError
from kmcore.game import Game
from kmcore.options import omitted_defaults, read_options
from kmcore.registry import GAMES, find_game, new_game
from kmcore.tags import (
    DESCRIPTIVE,
    FORMAT,
    FORMAT_WITH_LATER_OPTIONS,
    Tags,
    find_tag,
    tag_for,
    unescape,
)

_PGN_NAMES = {"Player1": "White", "Player2": "Black"}


def tags_to_read() -> list[str]:
    options = [name for kind in GAMES.values() for name in kind.options_type.__struct_fields__]
    known = ["Format", "Game", "Position", "SetUp", *foreign.TAGS, *DESCRIPTIVE]
    return [*known, *_PGN_NAMES.values(), *map(tag_for, options)]


def has_numbered_points(tags: Tags) -> bool:
    """As PlayOK's records do. One of our own may have come from there, and still name the site."""
    is_from_playok = any(site.lower() == "playok" for site in tags["site"])
    return bool(tags["gametype"]) or (is_from_playok and not tags["game"])


def set_up(tags: Tags, game: str | None, options: Mapping[str, object] | None) -> Game[Any]:
    version = find_tag(tags, "Format")
    if version not in (None, FORMAT, FORMAT_WITH_LATER_OPTIONS):
        raise InvalidRecordError.of("later_format", format=version)
    tags = _in_own_terms(tags)
    name = find_tag(tags, "Game") or game
    if name is None:
        raise InvalidRecordError.of("game_not_named")
    # Options that were meant for another game than the record's say nothing about it.
    beside = dict(options or {}) if game is None or find_game(game).name == name else {}
    if tags["variant"] or tags["gametype"]:  # it names the rules, and not only the board
        beside.pop("protect_mills", None)
    tagged = _tagged_options(tags, name)
    if version:  # one of our own, where an option that is omitted at its default is not lacking
        kind = find_game(name).options_type
        defaults = omitted_defaults(kind)
        read_options(kind, {option: beside.get(option) for option in defaults})
        beside |= defaults
        if version == FORMAT_WITH_LATER_OPTIONS and defaults.keys().isdisjoint(tagged):
            raise InvalidRecordError.of("format_lacks_tag")
    if "1" in tags["setup"] and not tags["position"]:
        raise InvalidRecordError.of("start_missing")
    started = new_game(name, beside | tagged, find_tag(tags, "Position"))
    for tag in DESCRIPTIVE:
        if values := tags[tag.lower()] or tags[_PGN_NAMES.get(tag, tag).lower()]:
            started.tags[tag] = unescape(next(iter(values)))
    return started


def _in_own_terms(tags: Tags) -> Tags:
    """With what other programs' tags say added to ours, where a disagreement will show."""
    said = {name: find_tag(tags, name) for name in foreign.TAGS}
    facts = [foreign.as_own_tags(name, value) for name, value in said.items() if value is not None]
    if has_numbered_points(tags):
        facts.append(foreign.CLASSIC)
    merged = tags | {name: dict.fromkeys(map(str.lower, tags[name])) for name in ("game", "board")}
    for name, value in (fact for each in facts for fact in each.items()):
        merged[name] = merged[name] | {value: None}
    return merged


def _tagged_options(tags: Tags, game: str) -> dict[str, object]:
    try:
        kind = find_game(game).options_type
        texts = {
            name: value.lower()
            for name in kind.__struct_fields__
            if (value := find_tag(tags, tag_for(name))) is not None
        }
        options = read_options(kind, texts, from_text=True)
    except InvalidOptionsError as error:
        raise error.retold(InvalidRecordError(f"the record can't be used: {error}")) from None
    values = {name: getattr(options, name) for name in texts}
    if None in values.values():
        raise InvalidRecordError.of("null_option")
    return values
