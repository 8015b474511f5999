"""uvicorn's HTTP/1.1 protocol, with limits on what has not yet reached the application."""

from collections.abc import Iterable, Sequence

import httptools
from uvicorn.protocols.http.httptools_impl import (
    STATUS_LINE,
    HttpToolsProtocol,
    RequestResponseCycle,
)

from kmserver.middleware.admission import CONNECTION_KEY
from kmserver.network.connection import Connection
from kmserver.problems import ProblemError
from kmserver.responses import problem_response

MAX_HEAD_BYTES = 64 * 1024
MAX_HEADERS = 128  # each takes over 100 bytes of memory, however short it is
MAX_PIPELINED = 32


class BoundedHttpProtocol(HttpToolsProtocol):
    read_size = 4096

    # Of the request that is arriving: its bytes so far, and whether its head is whole.
    _unfinished = 0
    _has_head = False
    _framing = 0  # its bytes since the last of its body: a head, chunk extensions or trailers
    _pipelined_past: Sequence[RequestResponseCycle] = ()  # unanswered, with a request behind them

    @property
    def _connection(self) -> Connection:
        connection: Connection = self.app_state[CONNECTION_KEY]
        return connection

    def connection_lost(self, exc: Exception | None) -> None:
        for cycle in self._pipelined_past:  # uvicorn tells only the last request
            cycle.disconnected = True
            cycle.message_event.set()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        self._unfinished += len(data)
        self._framing += len(data)
        self._unset_keepalive_if_required()
        while data:
            data = self._parse(data)
        if not (self._unfinished or self._has_head) or self.transport.is_closing():
            return
        if self._framing > MAX_HEAD_BYTES:
            self.send_400_response("The request's head or trailer is too large.")
        else:
            is_discarded = self._has_head and self.cycle.response_complete
            self._connection.set_unfinished(0 if is_discarded else self._unfinished)

    def refuse(self, problem: ProblemError) -> None:
        cycles = [*self._pipelined_past, self.cycle] if self.cycle else []
        is_sending = any(each.response_started and not each.response_complete for each in cycles)
        is_asking = not cycles or self._is_busy() or (self._unfinished and not self._has_head)
        if is_asking and not is_sending:
            response = problem_response(problem)
            response.headers["Connection"] = "close"
            head = b"".join(b"%s: %s\r\n" % field for field in response.raw_headers)
            self.transport.write(b"%s%s\r\n%s" % (STATUS_LINE[problem.status], head, response.body))

    # The parser's callbacks. Raising in one stops it, and the answer is a 400.

    def on_header(self, name: bytes, value: bytes) -> None:
        if self._has_head:
            return  # a trailer, which must not pass for a header that a proxy has vouched for
        if len(self.headers) >= MAX_HEADERS:
            raise ValueError("the request has too many headers")
        super().on_header(name, value)

    def on_headers_complete(self) -> None:
        if (
            self._unfinished > MAX_HEAD_BYTES
            and len(self.url) + _size(self.headers) > MAX_HEAD_BYTES
        ):
            raise ValueError("the request's head is too large")
        if self.parser.get_method() == b"CONNECT":
            raise ValueError("this is no proxy")
        if self.parser.should_upgrade():
            return  # `_parse` takes over
        if self._is_busy():
            if len(self.pipeline) >= MAX_PIPELINED:
                raise ValueError("too many requests are pipelined")
            past = (*self._pipelined_past, self.cycle)
            self._pipelined_past = [cycle for cycle in past if not cycle.response_complete]
        self._has_head, self._framing = True, 0
        super().on_headers_complete()
        if self.pipeline:
            self.flow.resume_reading()  # or a hang-up would go unseen; the limits bound what comes

    def on_body(self, body: bytes) -> None:
        self._framing = 0
        super().on_body(body)

    def on_message_complete(self) -> None:
        if not self.parser.should_upgrade():
            self._end_arrival()
            super().on_message_complete()
            if self.pipeline:
                self._count_pipelined()

    def on_response_complete(self) -> None:
        had_pipeline = bool(self.pipeline)
        super().on_response_complete()
        if had_pipeline:
            self._count_pipelined()

    def _parse(self, data: bytes) -> bytes:
        """Give what is still to be parsed."""
        try:
            self.parser.feed_data(data)
        except httptools.HttpParserError:
            self.send_400_response("Invalid HTTP request received.")
        except httptools.HttpParserUpgrade as upgrade:
            if self.parser.get_method() != b"GET" or self._is_busy() or not self._should_upgrade():
                return self._decline_upgrade() + data[upgrade.args[0] :]
            self._end_arrival()
            self.scope["method"] = "GET"
            self.handle_websocket_upgrade()
        return b""

    def _decline_upgrade(self) -> bytes:
        """RFC 9110 lets a server ignore an offer, such as h2c. But the parser then skips the body.

        So a new parser is given the head again, without the offer.
        """
        method, version = self.parser.get_method(), self.parser.get_http_version().encode()
        fields = [b"%s: %s" % field for field in self.headers if field[0] != b"upgrade"]
        self.parser = httptools.HttpRequestParser(self)
        self.parser.set_dangerous_leniencies(lenient_data_after_close=True)  # as uvicorn does
        return b"\r\n".join([b"%s %s HTTP/%s" % (method, self.url, version), *fields, b"", b""])

    def _is_busy(self) -> bool:
        return bool(self.cycle) and not self.cycle.response_complete

    def _count_pipelined(self) -> None:
        whole = [cycle for cycle, _ in self.pipeline if not cycle.more_body]
        self._connection.set_queued(sum(map(_request_size, whole)))

    def _end_arrival(self) -> None:
        self._unfinished, self._framing, self._has_head = 0, 0, False
        self._connection.set_finished()


def _size(headers: Iterable[tuple[bytes, bytes]]) -> int:
    return sum(len(name) + len(value) for name, value in headers)


def _request_size(cycle: RequestResponseCycle) -> int:
    url = len(cycle.scope["raw_path"]) + len(cycle.scope["query_string"])
    return url + _size(cycle.scope["headers"]) + len(cycle.body)
