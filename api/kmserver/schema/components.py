"""JSON Schemas made from the types that check requests, for OpenAPI and OpenRPC alike."""

import inspect
import json
from functools import cache
from importlib.metadata import metadata
from typing import Any, NamedTuple

import msgspec

from kmcore import GAMES, Result
from kmcore.values import RankedMove, ReviewedStep
from kmserver.operations import OPERATIONS
from kmserver.operations.operation import Operation
from kmserver.problems import CODES
from kmserver.schema.vocabularies import VOCABULARIES
from kmserver.shapes import COMPONENTS, PER_GAME_TYPES

Schema = dict[str, Any]

NULL = {"type": "null"}

_PROBLEM = {
    "description": "An error, as RFC 9457 has it. Programs should go by `code`.",
    "type": "object",
    "properties": {
        "title": {"type": "string", "description": "The name of the HTTP status."},
        "status": {"type": "integer"},
        "code": {"$ref": COMPONENTS + "ErrorCode"},
        "detail": {"type": "string", "description": "The cause, for people."},
        "field": {"type": "string", "description": "The field at fault, if one is."},
        "step": {"type": "integer", "description": "The step at fault, from 1, if one is."},
        "cause": {"$ref": COMPONENTS + "ErrorCause"},
        "values": {"type": "object", "description": "What the `cause`'s message is made from."},
        "retry_after": {"type": "integer", "description": "Seconds to wait, with 429 and 503."},
    },
    "required": ["title", "status", "code", "detail"],
}
_CODED_FIELDS: dict[tuple[type, str], str] = {
    (Result, "reason"): "ResultReason",
    (RankedMove, "reason"): "HintReason",
    (ReviewedStep, "reason"): "HintReason",
    (ReviewedStep, "best_reason"): "HintReason",
}


class Schemas(NamedTuple):
    params: dict[str, Schema]  # by operation
    results: dict[str, Schema]  # by operation
    components: dict[str, Schema]  # by type

    @property
    def all_components(self) -> dict[str, Schema]:
        return self.components | {name: each.schema() for name, each in VOCABULARIES.items()}


@cache
def schemas() -> Schemas:
    operations = OPERATIONS.values()
    results = [operation.result_type for operation in operations]
    types = [
        *results,
        *PER_GAME_TYPES.values(),
        *(kind for kind, _ in _CODED_FIELDS),
        *(operation.params_type for operation in operations),
    ]
    references, components = msgspec.json.schema_components(
        types, ref_template=COMPONENTS + "{name}"
    )
    # Types of the same name get longer ones, so only msgspec knows what each is called.
    reference_to = dict(zip(types, references, strict=True))

    def resolve(schema: Schema) -> Schema:
        kind = PER_GAME_TYPES.get(schema.get("$ref", ""))
        return reference_to[kind] if kind else _split_enum(schema)

    def component_of(kind: type) -> Schema:
        component: Schema = components[reference_to[kind]["$ref"].removeprefix(COMPONENTS)]
        return component

    references, components = json.loads(json.dumps([references, components]), object_hook=resolve)
    params = {each.name: component_of(each.params_type) for each in operations}
    for component in components.values():
        _refine(component)
    for game in GAMES.values():
        names = [each.name for each in GAMES.values() if each.state_type is game.state_type]
        tag = {"enum": names} if len(names) > 1 else {"const": game.name}
        component_of(game.state_type)["properties"]["game"] = tag
    for (kind, field), vocabulary in _CODED_FIELDS.items():
        component_of(kind)["properties"][field] = {"$ref": COMPONENTS + vocabulary}
    shapes = {name: each for name, each in components.items() if each not in params.values()}
    by_operation = dict(zip(OPERATIONS, references[: len(results)], strict=True))
    return Schemas(params, by_operation, shapes | {"Problem": _PROBLEM})


def _split_enum(schema: Schema) -> Schema:
    """Generators can't make one enumeration of both numbers and strings."""
    values = schema.get("enum", [])
    groups = [[value for value in values if type(value) is kind] for kind in (int, str)]
    if not all(groups):
        return schema
    rest = {key: value for key, value in schema.items() if key != "enum"}
    return rest | {"anyOf": [{"enum": group} for group in groups]}


def _refine(component: Schema) -> None:
    """Say what msgspec can't know: a result has every field, and null in a request is absence."""
    if "description" in component:
        component["description"] = inspect.cleandoc(component["description"])
    properties = component["properties"]
    is_request = component.get("additionalProperties") is False
    if not is_request:
        component["required"] = list(properties)
        for schema in properties.values():
            schema.pop("default", None)
        return
    for name in properties.keys() - component["required"]:
        choice = without_null(properties[name])
        notes: Schema = {
            key: choice.pop(key) for key in ("description", "default") if key in choice
        }
        properties[name] = {"anyOf": [choice, NULL], **notes}


def without_null(schema: Schema) -> Schema:
    """A copy of `schema` that has lost its null choice and its null default, if it had them."""
    plain = {key: value for key, value in schema.items() if value is not None}
    if NULL in plain.get("anyOf", []):
        choices = [choice for choice in plain.pop("anyOf") if choice != NULL]
        plain |= without_null(choices[0]) if len(choices) == 1 else {"anyOf": choices}
    return plain


def is_required(operation: Operation, field: str) -> bool:
    """A missing token is `bad_token`, so the type that checks the fields lets it pass."""
    return operation.needs_token if field == "token" else operation.fields[field].required


def error_codes(operation: Operation) -> list[str]:
    """Every code that an operation can answer with, in the order of the table of codes."""
    general = ["bad_api_key", "invalid_request", "rate_limited", "internal", "overloaded"]
    if operation.verb == "POST":
        general += ["bad_json", "too_large"]
    return [code for code in CODES if code in (*general, *operation.errors)]


def about() -> dict[str, str]:
    project = metadata("kmcore")
    return {"title": "kmcore", "version": project["Version"], "description": project["Summary"]}
