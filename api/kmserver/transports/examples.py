"""Writes an operation's example as a curl command and as a JSON-RPC call."""

import json
from urllib.parse import urlencode

from kmserver.operations.operation import Operation
from kmserver.transports.openapi import inner_fields


def curl_example(operation: Operation) -> str:
    """A command for a shell in which KM holds the server's URL."""
    example = operation.example
    inner = {name: example[name] for name in example if name in inner_fields(operation)}
    url = "$KM" + operation.path.format_map(example)
    if operation.verb == "GET":
        return f'curl "{url}?{urlencode(inner)}"' if inner else f'curl "{url}"'
    return f"curl \"{url}\" \\\n  -d '{json.dumps(inner)}'"


def rpc_example(operation: Operation) -> str:
    call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": operation.name})
    return f'{call[:-1]},\n "params": {json.dumps(operation.example)}}}'
