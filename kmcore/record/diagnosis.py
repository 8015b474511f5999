"""Why a text can't be read, where the cause is that it is no record at all."""

import re

from kmcore.errors import InvalidRecordError
from kmcore.movetext import Movetext, looks_like_json

_SAMPLE = 256  # characters
_MOST_CONTROLS = 2  # in that sample, that a text may have by accident
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_LIKE_A_STEP = re.compile(r"x?[a-z]{1,2}[0-9]", re.IGNORECASE)


def not_text(record: str) -> InvalidRecordError | None:
    is_binary = len(_CONTROL.findall(record, 0, _SAMPLE)) > _MOST_CONTROLS
    return InvalidRecordError.of("not_text") if is_binary else None


def other_format(
    record: str, text: Movetext, *, has_read_a_step: bool
) -> InvalidRecordError | None:
    if text.has_tags or has_read_a_step:
        return None
    if looks_like_json(record):
        return InvalidRecordError.of("json_record")
    if not text.moves:
        return None if text.is_malformed else InvalidRecordError.of("no_game")
    if not _LIKE_A_STEP.match(text.moves[0]):
        return InvalidRecordError.of("unknown_format", text=text.moves[0])
    return None
