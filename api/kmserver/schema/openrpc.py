"""The OpenRPC document, which rpc.discover gives."""

from functools import cache

from kmserver.operations import OPERATIONS
from kmserver.operations.operation import Operation
from kmserver.schema.components import Schema, about, error_codes, is_required, schemas
from kmserver.schema.rpc_errors import number_for


@cache
def document() -> Schema:
    return {
        "openrpc": "1.3.2",
        "info": about(),
        "methods": [_method(operation) for operation in OPERATIONS.values()],
        "components": {"schemas": schemas().components},
    }


def _method(operation: Operation) -> Schema:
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
        "examples": [{"name": operation.name, "params": example}],
    }
