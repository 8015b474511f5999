"""Writes an operation's example as a curl command and as a JSON-RPC call."""

import json
import re
from urllib.parse import urlencode

from kmserver.operations.operation import Operation
from kmserver.schema.openapi import inner_fields


def curl_example(operation: Operation) -> str:
    """A command for a shell in which KM holds the server's URL, and ROOM and so on are set."""
    example = operation.example
    inner = {name: example[name] for name in example if name in inner_fields(operation)}
    url = "$KM" + operation.path.format_map(example)
    if operation.verb == "GET" and inner:
        url += f"?{urlencode(inner)}"
    lines = [f'curl -N "{url}"' if operation.streams else f'curl "{url}"']
    if "token" in example:
        lines.append(f'-H "Authorization: Bearer {example["token"]}"')
    if operation.verb == "POST":
        body = re.sub(r"\$[A-Z]+", r"'\g<0>'", json.dumps(inner))  # variables stand outside quotes
        lines.append(f"-d '{body}'")
    return " \\\n  ".join(lines)


def rpc_example(operation: Operation) -> str:
    call = json.dumps({"jsonrpc": "2.0", "id": 1, "method": operation.name})
    return f'{call[:-1]},\n "params": {json.dumps(operation.example)}}}'
