"""The tags that say which game a text of moves belongs to."""

from msgspec import Struct
from msgspec.structs import asdict

from kmcore.errors import InvalidRecordError

Tags = list[tuple[str, str]]


def tag_for(option: str) -> str:
    return option.title().replace("_", "")


def describe(game: str, options: Struct) -> dict[str, str]:
    values = {tag_for(name): str(value).lower() for name, value in asdict(options).items()}
    return {"Game": game, **values}


def find_tag(tags: Tags, name: str) -> str | None:
    values = {" ".join(value.split()) for tag, value in tags if tag.lower() == name.lower()}
    if len(values) > 1:
        raise InvalidRecordError(f"the record has {name} tags that disagree")
    return values.pop() if values else None


def contradiction(tags: Tags, game: str, options: Struct, position: str) -> str | None:
    """The name of a tag that describes another game than this one, if any does."""
    facts = {name.lower(): value for name, value in describe(game, options).items()}
    for name, value in tags:
        said = " ".join(value.lower().split())
        if name.lower() == "position" and not position.startswith(said):
            return name
        if facts.get(name.lower(), said) != said:
            return name
    return None
