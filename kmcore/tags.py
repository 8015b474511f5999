"""The tags that say which game a text of moves belongs to."""

from collections.abc import Iterable, Mapping

from msgspec import to_builtins
from msgspec.structs import asdict

from kmcore import foreign
from kmcore.errors import GameError, InvalidRecordError
from kmcore.movetext import Movetext
from kmcore.options import later_options_set
from kmcore.slicing import Sliced
from kmcore.values import Options

Tags = dict[str, dict[str, None]]
"""The distinct values of each tag, in order, by its name in lower case."""

FORMAT = "1"
FORMAT_WITH_LATER_OPTIONS = "2"  # so that kmcore 0.1 refuses it, and does not ignore their tags
DESCRIPTIVE = "Event", "Site", "Date", "Round", "Player1", "Player2", "TimeControl"

_FOREIGN = {name.lower() for name in foreign.TAGS}
_TAGS_PER_SLICE = 250
_MOST_WORDS = 16  # more than a usable value has, so the rest need not be split


def tag_for(option: str) -> str:
    return option.title().replace("_", "")


def describe(game: str, options: Options) -> dict[str, str]:
    """The tags that a record is given. An option that is omitted at its default has none."""
    return {"Game": game, **_as_tags(to_builtins(options))}


def read_tags(text: Movetext, names: Iterable[str]) -> Sliced[Tags]:
    """The tags that have these names, in any case."""
    tags: Tags = {name.lower(): {} for name in names}
    for count, (name, value) in enumerate(text.tags(), 1):
        if (values := tags.get(name.lower())) is not None:
            values[_collapse_spaces(value)] = None
        if count % _TAGS_PER_SLICE == 0:
            yield
    return tags


def find_tag(tags: Tags, name: str) -> str | None:
    values = tags[name.lower()]
    if len(values) > 1:
        raise InvalidRecordError.of("tags_disagree", tag=name)
    return next(iter(values), None)


def unescape(value: str) -> str:
    """No value has a line end, so one can stand in for a backslash meanwhile."""
    return value.replace("\\\\", "\n").replace('\\"', '"').replace("\n", "\\")


def escape(value: str) -> str:
    """As in PGN."""
    return value.replace("\\", "\\\\").replace('"', '\\"')


def checked_description(tags: Mapping[str, str]) -> dict[str, str]:
    """Descriptive tags in their order, each on one line."""
    for name in tags:
        if name not in DESCRIPTIVE:
            raise InvalidRecordError.of("unknown_tag", name=name, choices=list(DESCRIPTIVE))
    return {name: " ".join(tags[name].splitlines()) for name in DESCRIPTIVE if name in tags}


def contradiction(text: Movetext, game: str, options: Options, position: str) -> Sliced[str | None]:
    """The name of a tag that describes another game than this one, if any does."""
    facts = {name.lower(): value for name, value in _as_tags(asdict(options)).items()}
    facts["game"] = game
    untagged = {tag_for(name).lower(): tag_for(name) for name in later_options_set(options)}
    is_record = is_set_up = has_start = False
    for count, (name, value) in enumerate(text.tags(), 1):
        key, said = name.lower(), _collapse_spaces(value.lower())
        untagged.pop(key, None)
        is_record |= key == "format"
        try:
            claims = foreign.as_own_tags(key, value) if key in _FOREIGN else {key: said}
        except GameError:
            return name
        is_set_up |= key == "setup" and said == "1"
        has_start |= "position" in claims
        if not position.startswith(claims.get("position", "")):
            return name
        if any(facts.get(fact, claimed) != claimed for fact, claimed in claims.items()):
            return name
        if count % _TAGS_PER_SLICE == 0:
            yield
    if is_set_up and not has_start:
        return "SetUp"
    # In a record of our own, an option that has no tag is at its default.
    return f"missing {min(untagged.values())}" if is_record and untagged else None


def _as_tags(options: Mapping[str, object]) -> dict[str, str]:
    return {tag_for(name): str(value).lower() for name, value in options.items()}


def _collapse_spaces(value: str) -> str:
    return " ".join(value.split(maxsplit=_MOST_WORDS))
