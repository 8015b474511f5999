"""How an operation is declared, and how its fields are checked."""

import inspect
import re
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, get_type_hints

import msgspec

from kmcore import GameError
from kmcore.validation import explain
from kmserver.operations.caller import Caller
from kmserver.problems import ProblemError, from_engine


class Params(msgspec.Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """The base of what every operation takes."""


@dataclass(frozen=True)
class Operation:
    """A JSON-RPC method and its REST route.

    The handler's annotations say what it takes and gives, and its docstring describes it.
    """

    name: str
    route: str
    handler: Callable[[Any, Caller], Awaitable[object]]
    example: Mapping[str, object]
    errors: Sequence[str] = ()  # beyond those that any call can meet
    status: int = 200
    needs_token: bool = False
    needs_key: bool = False  # on a server that requires API keys
    streams: bool = False  # its result is followed by pushes
    narrow: Callable[[Mapping[str, object]], type[Params]] | None = None  # a stricter params type

    @cached_property
    def verb(self) -> str:
        return self.route.split()[0]

    @property
    def path(self) -> str:
        return self.route.split()[1]

    @property
    def path_fields(self) -> list[str]:
        return re.findall(r"\{(\w+)\}", self.path)

    @property
    def description(self) -> str:
        return inspect.getdoc(self.handler) or ""

    @property
    def summary(self) -> str:
        return self.description.partition("\n")[0]

    @cached_property
    def params_type(self) -> type[Params]:
        kind: type[Params] = get_type_hints(self.handler)["params"]
        return kind

    @cached_property
    def result_type(self) -> Any:
        return get_type_hints(self.handler, include_extras=True)["return"]

    @cached_property
    def fields(self) -> dict[str, msgspec.structs.FieldInfo]:
        return {field.name: field for field in msgspec.structs.fields(self.params_type)}

    async def call(
        self, given: Mapping[str, object], caller: Caller, *, from_text: bool = False
    ) -> object:
        """Check the fields and run. With `from_text`, as in a URL, text may stand for a number."""
        if self.needs_key:
            caller.require_key()
        try:
            params = self._read(given, from_text)
        except ProblemError:
            await self.on_invalid_params(given, caller)
            raise
        return await self.handler(params, caller)

    async def on_invalid_params(self, given: Mapping[str, object], caller: Caller) -> None:
        """Called when the fields are refused, in place of the handler."""

    def _read(self, given: Mapping[str, object], from_text: bool) -> Params:
        kind = self.narrow(given) if self.narrow else self.params_type
        try:
            return msgspec.convert(given, kind, strict=not from_text)
        except msgspec.ValidationError as error:
            fault = error  # there is a null to drop, or a fault to explain
        present = {}
        for name, value in given.items():
            if name not in self.fields:
                raise refuse(name, "unknown_field", name=name, choices=list(self.fields))
            if value is not None:
                present[name] = value
        if len(present) < len(given):
            return self._read(present, from_text)
        for name, field in self.fields.items():
            if field.required and name not in present:
                raise refuse(name, "missing_field", field=name)
        name, cause, values = explain(kind, fault)
        raise refuse(name, cause, **values)


def refuse(field: str, cause: str, /, **values: object) -> ProblemError:
    """For a cause that has an identifier."""
    return from_engine(GameError.of(cause, **values), field)


def invalid(field: str | None, detail: str) -> ProblemError:
    return ProblemError("invalid_request", detail, field=field)
