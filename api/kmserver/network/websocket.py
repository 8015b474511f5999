"""uvicorn's WebSocket protocol, with limits on a message that is still arriving."""

from typing import Any

from uvicorn.protocols.websockets.websockets_sansio_impl import WebSocketsSansIOProtocol
from websockets.frames import CloseCode, Frame
from websockets.protocol import State

from kmserver.middleware.admission import CONNECTION_KEY
from kmserver.network.connection import Connection
from kmserver.problems import ProblemError

MAX_FRAGMENTS = 4096

_FRAGMENT_OVERHEAD = 64  # the bytes that Python takes for an empty one


class BoundedWebSocketProtocol(WebSocketsSansIOProtocol):
    read_size = 2048

    _fragment_bytes = 0  # of the message that is arriving
    _queued_bytes = 0  # of whole ones, until the application asks for more than there are

    @property
    def _connection(self) -> Connection:
        connection: Connection = self.app_state[CONNECTION_KEY]
        return connection

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if len(self.frames) > MAX_FRAGMENTS:
            detail = f"a message may have {MAX_FRAGMENTS} fragments at most"
            self._connection.cut("fragments", ProblemError("too_large", detail))
        elif self.frames or self.conn.reader.buffer:
            held = len(self.conn.reader.buffer) + (self._fragment_bytes if self.frames else 0)
            self._connection.set_unfinished(held)
        else:
            self._connection.set_finished()

    def handle_text(self, event: Frame) -> None:
        self._fragment_bytes = len(event.data)
        super().handle_text(event)

    def handle_bytes(self, event: Frame) -> None:
        self._fragment_bytes = len(event.data)
        super().handle_bytes(event)

    def handle_cont(self, event: Frame) -> None:
        self._fragment_bytes += len(event.data) + _FRAGMENT_OVERHEAD
        super().handle_cont(event)

    def send_receive_event_to_app(self) -> None:
        self._connection.set_finished()
        if self.curr_msg_data_type == "text" and not _is_utf8(b"".join(self.frames)):
            self.frames = []
            self._fail(CloseCode.INVALID_DATA, "a text message must be UTF-8")
            return  # uvicorn would log a traceback
        super().send_receive_event_to_app()
        self._set_queued(self._queued_bytes + self._fragment_bytes)

    async def receive(self) -> Any:
        if self.queue.empty():
            self._set_queued(0)
        return await super().receive()

    def refuse(self, problem: ProblemError) -> None:
        is_large = problem.code == "too_large"
        self._fail(
            CloseCode.MESSAGE_TOO_BIG if is_large else CloseCode.TRY_AGAIN_LATER, str(problem)
        )

    def _fail(self, code: CloseCode, reason: str) -> None:
        if self.conn.state is State.OPEN:
            self.conn.fail(code, reason)
        self.transport.write(b"".join(self.conn.data_to_send()))
        self.close_sent = True
        self.transport.close()

    def _set_queued(self, size: int) -> None:
        self._queued_bytes = size
        self._connection.set_queued(size)


def _is_utf8(data: bytes) -> bool:
    try:
        data.decode()
    except UnicodeDecodeError:
        return False
    return True
