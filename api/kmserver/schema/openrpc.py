"""The OpenRPC document, which rpc.discover gives."""

import json
from functools import cache
from importlib.resources import files

from starlette.requests import HTTPConnection

from kmserver.operations import OPERATIONS
from kmserver.operations.operation import Operation
from kmserver.schema.components import Schema, about, error_codes, is_required, schemas
from kmserver.schema.rpc_errors import number_for

# What a real server answered to the examples. `python -m tools.examples` asks again.
EXAMPLE_RESULTS = files(__package__).joinpath("example_results.json")


def servers(connection: HTTPConnection) -> list[Schema]:
    """As this caller reaches them, since OpenRPC's tools take no relative URL."""
    scheme = connection.headers.get("x-forwarded-proto", connection.scope["scheme"])
    secure = "s" if scheme in ("https", "wss") else ""
    place = connection.url.netloc + connection.scope.get("root_path", "")
    return [
        {"name": "HTTP", "url": f"http{secure}://{place}/rpc"},
        {"name": "WebSocket", "url": f"ws{secure}://{place}/ws"},
    ]


@cache
def document() -> Schema:
    results = json.loads(EXAMPLE_RESULTS.read_bytes())
    return {
        "openrpc": "1.3.2",
        "info": about(),
        "methods": [_method(each, results.get(name)) for name, each in OPERATIONS.items()],
        "components": {"schemas": schemas().all_components},
    }


def _method(operation: Operation, result: object) -> Schema:
    takes = schemas().params[operation.name]
    params = [
        {"name": name, "required": is_required(operation, name), "schema": schema}
        for name, schema in takes["properties"].items()
    ]
    # OpenRPC allows each number once, and most codes share one.
    codes: dict[int, list[str]] = {}
    for code in error_codes(operation):
        codes.setdefault(number_for(code), []).append(code)
    example = [{"name": name, "value": value} for name, value in operation.example.items()]
    return {
        "name": operation.name,
        "summary": operation.summary,
        "description": operation.description,
        "paramStructure": "by-name",
        "params": sorted(params, key=lambda param: not param["required"]),
        "result": {"name": "result", "schema": schemas().results[operation.name]},
        "errors": [{"code": number, "message": ", ".join(each)} for number, each in codes.items()],
        "examples": [
            {
                "name": operation.name,
                "params": example,
                "result": {"name": "result", "value": result},
            }
        ],
    }
