"""A server that answers ai.move as a test tells it to."""

import json
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from kmcore import new_game

SHED = 503, {"code": "overloaded"}, {"Retry-After": "0"}
RATE_LIMITED = 429, {"code": "rate_limited"}, {"Retry-After": "1"}


def legal(fields, degraded=False):
    game = new_game(fields["game"], fields["options"])
    game.play(fields["moves"])
    move = game.legal_moves[0]
    return 200, {"move": move, "pv": [move], "degraded": degraded}, {}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        page = self.server.pages.get(self.path)
        self._send(*((200, page(), {}) if page else (404, "nothing here", {})))

    def do_POST(self):
        fields = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self._send(*self.server.answer(fields))

    def _send(self, status, body, headers):
        with suppress(ConnectionError):  # the run has ended
            self.send_response(status)
            for header in headers.items():
                self.send_header(*header)
            self.end_headers()
            self.wfile.write((body if isinstance(body, str) else json.dumps(body)).encode())

    def log_message(self, *message):
        pass


@contextmanager
def mock(answer=legal, metrics=None, games=lambda: {"games": []}):
    """Gives the URL. `answer` makes a status, a body and headers from a call's fields."""
    with ThreadingHTTPServer(("127.0.0.1", 0), _Handler) as server:
        server.answer, server.pages = answer, {"/v1/games": games, "/metrics": metrics}
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()
