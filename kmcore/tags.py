"""The tags that say which game a text of moves belongs to."""

from collections.abc import Iterable, Mapping

from msgspec import to_builtins
from msgspec.structs import asdict

from kmcore.errors import InvalidRecordError
from kmcore.movetext import Movetext
from kmcore.options import later_options_set
from kmcore.slicing import Sliced
from kmcore.values import Options

Tags = dict[str, set[str]]
"""The values of each tag, by its name in lower case."""

_TAGS_PER_SLICE = 250
_MOST_WORDS = 16  # more than a usable value has, so the rest need not be split


def tag_for(option: str) -> str:
    return option.title().replace("_", "")


def describe(game: str, options: Options) -> dict[str, str]:
    """The tags that a record is given. An option that is omitted at its default has none."""
    return {"Game": game, **_as_tags(to_builtins(options))}


def read_tags(text: Movetext, names: Iterable[str]) -> Sliced[Tags]:
    """The tags that have these names, in any case."""
    tags: Tags = {name.lower(): set() for name in names}
    for count, (name, value) in enumerate(text.tags(), 1):
        if (values := tags.get(name.lower())) is not None:
            values.add(_collapse_spaces(value))
        if count % _TAGS_PER_SLICE == 0:
            yield
    return tags


def find_tag(tags: Tags, name: str) -> str | None:
    values = tags[name.lower()]
    if len(values) > 1:
        raise InvalidRecordError(f"the record has {name} tags that disagree")
    return next(iter(values), None)


def contradiction(text: Movetext, game: str, options: Options, position: str) -> Sliced[str | None]:
    """The name of a tag that describes another game than this one, if any does."""
    facts = {name.lower(): value for name, value in _as_tags(asdict(options)).items()}
    facts["game"] = game
    untagged = {tag_for(name).lower(): tag_for(name) for name in later_options_set(options)}
    is_record = False
    for count, (name, value) in enumerate(text.tags(), 1):
        key, said = name.lower(), _collapse_spaces(value.lower())
        untagged.pop(key, None)
        is_record |= key == "format"
        if key == "position" and not position.startswith(said):
            return name
        if facts.get(key, said) != said:
            return name
        if count % _TAGS_PER_SLICE == 0:
            yield
    # In a record of our own, an option that has no tag is at its default.
    return f"missing {min(untagged.values())}" if is_record and untagged else None


def _as_tags(options: Mapping[str, object]) -> dict[str, str]:
    return {tag_for(name): str(value).lower() for name, value in options.items()}


def _collapse_spaces(value: str) -> str:
    return " ".join(value.split(maxsplit=_MOST_WORDS))
