"""The OpenAPI document, at /openapi.json."""

import json
from functools import cache
from itertools import groupby

from kmserver.middleware.api_keys import KEY_HEADER
from kmserver.operations import OPERATIONS
from kmserver.operations.operation import Operation
from kmserver.problems import CODES, RETRY_STATUSES
from kmserver.schema.components import (
    Schema,
    about,
    error_codes,
    schemas,
)
from kmserver.schema.vocabularies import open_enumeration
from kmserver.shapes import COMPONENTS

_TOKEN = {"type": "http", "scheme": "bearer", "description": "The token of a seat in the room."}
_KEY = {
    "type": "apiKey",
    "in": "header",
    "name": KEY_HEADER,
    "description": "Makes the caller a client by name. A server may require it for some calls.",
}
_RETRY_AFTER = {"description": "Seconds to wait.", "required": True, "schema": {"type": "integer"}}


@cache
def document() -> Schema:
    paths: dict[str, Schema] = {}
    for operation in OPERATIONS.values():
        paths.setdefault(operation.path, {})[operation.verb.lower()] = _describe(operation)
    posts = [each for each in OPERATIONS.values() if each.verb == "POST"]
    shapes = schemas().all_components | {_body_name(each): _body_schema(each) for each in posts}
    return {
        "openapi": "3.1.0",
        "info": about(),
        "paths": paths,
        "components": {
            "schemas": {name: _without_defaults(each) for name, each in shapes.items()},
            "securitySchemes": {"token": _TOKEN, "key": _KEY},
        },
    }


def inner_fields(operation: Operation) -> dict[str, Schema]:
    """The schemas of the fields that go in the body or the query."""
    fields = schemas().params[operation.name]["properties"]
    outer = [*operation.path_fields, "token"]
    if operation.verb == "GET":
        outer.append("options")  # a query gives them one by one
    return {name: schema for name, schema in fields.items() if name not in outer}


def _describe(operation: Operation) -> Schema:
    parameters = [_parameter(operation, name, "path") for name in operation.path_fields]
    description = {
        "operationId": operation.name,
        "tags": [operation.name.partition(".")[0]],
        "summary": operation.summary,
        "description": operation.description,
        "parameters": parameters,
        "security": _security(operation),
        "responses": {str(operation.status): _success(operation), **_failures(operation)},
    }
    if operation.verb == "GET":
        parameters += [_parameter(operation, name, "query") for name in inner_fields(operation)]
    else:
        description["requestBody"] = _body(operation)
    return description


def _security(operation: Operation) -> list[Schema]:
    """The ways to call it. A key is optional here, since only some servers require one."""
    choices: list[Schema] = [{"token": []}] if "token" in operation.fields else []
    if not operation.needs_token:
        choices.append({})
    return [*choices, *(choice | {"key": []} for choice in choices)]


def _parameter(operation: Operation, name: str, place: str) -> Schema:
    schema = schemas().params[operation.name]["properties"][name]
    parameter = {"name": name, "in": place, "required": place == "path", "schema": schema}
    if name in operation.example:
        parameter["example"] = operation.example[name]
    return parameter


def _body(operation: Operation) -> Schema:
    schema = _body_schema(operation)
    example = {
        name: each for name, each in operation.example.items() if name in schema["properties"]
    }
    content = {"schema": {"$ref": COMPONENTS + _body_name(operation)}, "example": example}
    is_required = bool(schema["required"]) or "if" in schema
    return {"required": is_required, "content": {"application/json": content}}


def _body_name(operation: Operation) -> str:
    """A generator calls the type by it: `AiMoveRequest`."""
    return operation.name.title().replace(".", "") + "Request"


def _body_schema(operation: Operation) -> Schema:
    fields = inner_fields(operation)
    takes = schemas().params[operation.name]
    required = [name for name in takes["required"] if name in fields]
    schema = takes | {"title": _body_name(operation), "properties": fields, "required": required}
    if "record" in fields:  # as an `anyOf`, this would make generators give up on the type
        schema |= {"if": {"required": ["record"]}, "else": {"required": ["game"]}}
    return schema


def _without_defaults(shape: Schema) -> Schema:
    """Generators take a field with a `default` to be required, so it moves to the description."""

    def moved(field: Schema) -> Schema:
        plain = dict(field)
        if (default := plain.pop("default", None)) is not None:
            note = f"Default: `{json.dumps(default)}`."
            plain["description"] = f"{field.get('description', '')} {note}".lstrip()
        return plain

    if "properties" not in shape:
        return shape
    return shape | {"properties": {name: moved(each) for name, each in shape["properties"].items()}}


def _success(operation: Operation) -> Schema:
    content = {"application/json": {"schema": schemas().results[operation.name]}}
    if operation.streams:
        content = {"text/event-stream": {"schema": _events(schemas().results[operation.name])}}
    return {"description": "Success.", "content": content}


def _events(first: Schema) -> Schema:
    """Any one event of a stream."""
    only_id = {"type": "object", "properties": {"id": {"type": "string"}}, "required": ["id"]}
    room = schemas().results["room.get"]
    contents = {"subscribed": first, "room": room, "replaced": only_id, "expired": only_id}
    as_json = {"type": "string", "contentMediaType": "application/json"}
    events = [
        {"properties": {"event": {"const": name}, "data": as_json | {"contentSchema": content}}}
        for name, content in contents.items()
    ]
    return {"type": "object", "required": ["event", "data"], "oneOf": events}


def _problem(codes: list[str]) -> Schema:
    return {"$ref": COMPONENTS + "Problem", "properties": {"code": open_enumeration(codes)}}


def _failures(operation: Operation) -> dict[str, Schema]:
    responses: dict[str, Schema] = {}
    as_problems = [code for code in error_codes(operation) if code != "replaced"]  # it is an event
    for status, group in groupby(as_problems, lambda code: CODES[code].status):
        codes = list(group)
        responses[str(status)] = {
            "description": "\n".join(f"- `{code}`: {CODES[code].meaning}" for code in codes),
            "content": {"application/problem+json": {"schema": _problem(codes)}},
        }
        if status in RETRY_STATUSES:
            responses[str(status)]["headers"] = {"Retry-After": _RETRY_AFTER}
    return responses
