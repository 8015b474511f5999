"""An operation as data, so that the blocking client and the asyncio one share its definition."""

from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from functools import wraps
from typing import Any, Concatenate, Generic, ParamSpec, Protocol, TypeVar, cast, overload
from urllib.parse import quote

P = ParamSpec("P")
T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


def route(*parts: str) -> str:
    """A path in which each part stays one segment, whatever it holds."""
    segments = (quote(part, safe="", errors="replace").replace(".", "%2E") for part in parts)
    return "/v1/" + "/".join(segments)


@dataclass(frozen=True)
class Call(Generic[T_co]):
    """A request, the type of its answer, and what the caller is given for that."""

    method: str
    path: str
    fields: Mapping[str, object]
    answer: Any
    then: Callable[[Any], T_co] = field(default=lambda answer: answer)
    token: str | None = None
    takes_seconds: float = 0  # how long a healthy server may be silent
    deletes: bool = False  # so it leaves no idempotency record, and its retry may find nothing


class Blocking:
    """Marks a class whose operations return their results."""


class Awaiting:
    """Marks a class whose operations return coroutines."""


class Operation(Protocol[P, T_co]):
    """A method, as a type checker is to see it on each kind of class."""

    @overload
    def __get__(self, instance: Blocking, owner: type) -> Callable[P, T_co]: ...
    @overload
    def __get__(
        self, instance: Awaiting, owner: type
    ) -> Callable[P, Coroutine[Any, Any, T_co]]: ...
    @overload
    def __get__(self, instance: None, owner: type) -> Callable[..., Any]: ...


def operation(describe: Callable[Concatenate[Any, P], Call[T]]) -> Operation[P, T]:
    """Turns a method that describes a call into one that makes it, by `self._transport`."""

    @wraps(describe)
    def method(self: Any, *arguments: P.args, **keywords: P.kwargs) -> Any:
        return self._transport.call(describe(self, *arguments, **keywords))

    return cast(Operation[P, T], method)
