"""The reference page at /docs: one document, with no script and no outside request."""

import json
import re
from collections.abc import Iterable
from functools import cache
from html import escape
from importlib.resources import files
from string import Template

from kmserver.operations import OPERATIONS
from kmserver.operations.operation import Operation
from kmserver.problems import CODES
from kmserver.schema.components import (
    Schema,
    about,
    error_codes,
    is_required,
    schemas,
    without_null,
)
from kmserver.schema.examples import curl_example, rpc_example
from kmserver.schema.vocabularies import VOCABULARIES, Vocabulary
from kmserver.shapes import COMPONENTS


@cache
def page() -> str:
    template = Template(files(__package__).joinpath("docs.html").read_text("utf-8"))
    shapes = sorted(schemas().components.items())
    return template.substitute(
        version=about()["version"],
        contents="".join(_link(name) for name in OPERATIONS),
        operations="".join(_operation(operation) for operation in OPERATIONS.values()),
        shapes="".join(_shape(name, schema) for name, schema in shapes),
        vocabularies="".join(
            _vocabulary(name, each) for name, each in VOCABULARIES.items() if name != "ErrorCode"
        ),
        errors=_table(
            [f'<code id="{code}">{code}</code>', str(status), _prose(meaning)]
            for code, (status, meaning) in CODES.items()
        ),
    )


def _operation(operation: Operation) -> str:
    name = operation.name
    takes = schemas().params[name]
    fields = _table(
        _field(field, without_null(schema), required=is_required(operation, field))
        for field, schema in takes["properties"].items()
    )
    return f"""
<section id="{name}">
<h3>{name} <span class="route"><b>{operation.verb}</b> {operation.path}</span></h3>
{_paragraphs(operation.description)}{fields}
<p><b>Gives</b> {_type(schemas().results[name])}</p>
<p><b>Errors</b> {", ".join(_link(code) for code in error_codes(operation))}</p>
<pre class="curl">{escape(curl_example(operation))}</pre>
<pre class="rpc">{escape(rpc_example(operation))}</pre>
</section>"""


def _shape(name: str, schema: Schema) -> str:
    fields = _table(_field(*each) for each in schema["properties"].items())
    description = _paragraphs(schema.get("description", ""))
    return f'<section id="{name}"><h3>{name}</h3>{description}{fields}</section>'


def _vocabulary(name: str, vocabulary: Vocabulary) -> str:
    rows = ([f"<code>{code}</code>", _prose(text)] for code, text in vocabulary.meanings.items())
    description = _paragraphs(vocabulary.description)
    return f'<section id="{name}"><h3>{name}</h3>{description}{_table(rows)}</section>'


def _field(name: str, schema: Schema, *, required: bool = False) -> list[str]:
    notes = _prose(schema.get("description", ""))
    if required:
        notes = f"<b>Required.</b> {notes}"
    elif schema.get("default") is not None:
        notes += f" Default: <code>{escape(json.dumps(schema['default']))}</code>."
    return [f"<code>{name}</code>", _type(schema), notes]


def _type(schema: Schema) -> str:
    if "$ref" in schema:
        return _link(schema["$ref"].removeprefix(COMPONENTS))
    if "anyOf" in schema:
        return " or ".join(_type(choice) for choice in schema["anyOf"])
    if "enum" in schema or "const" in schema:
        values = schema.get("enum") or [schema["const"]]
        return " | ".join(f"<code>{escape(json.dumps(value))}</code>" for value in values)
    if schema.get("items"):
        return f"list of {_type(schema['items'])}"
    if schema.get("additionalProperties"):
        return f"map to {_type(schema['additionalProperties'])}"
    if "minimum" in schema:
        upper = f" to {schema['maximum']}" if "maximum" in schema else ""
        return f"{schema['type']}, from {schema['minimum']}{upper}"
    return str(schema.get("format") or schema.get("type", "any"))


def _table(rows: Iterable[list[str]]) -> str:
    body = "".join(f"<tr><td>{'</td><td>'.join(cells)}</td></tr>" for cells in rows)
    return f"<table>{body}</table>" if body else ""


def _link(anchor: str) -> str:
    return f'<a href="#{anchor}">{anchor}</a>'


def _paragraphs(text: str) -> str:
    return "".join(f"<p>{_prose(paragraph)}</p>" for paragraph in text.split("\n\n") if paragraph)


def _prose(text: str) -> str:
    return re.sub("`([^`]+)`", r"<code>\1</code>", escape(text))
