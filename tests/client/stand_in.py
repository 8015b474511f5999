"""Stands between a client and a real server, to lose answers or give wrong ones."""

import threading
import time
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx

PASS, LOSE = "pass the answer on", "lose the answer"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.calls.append((time.monotonic(), self.path, body))
        self.server.api_keys.append(self.headers.get("X-API-Key"))
        self.server.authorizations.append(self.headers.get("Authorization"))
        answer = self.server.plan.pop(0) if self.server.plan else PASS
        if answer in (PASS, LOSE):
            url, headers = self.server.behind + self.path, dict(self.headers)
            real = httpx.request(self.command, url, content=body, headers=headers)
            if answer == LOSE:
                return
            answer = real.status_code, real.text, {}
        status, text, headers = answer
        self.send_response(status)
        for header in headers.items():
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(text.encode())

    def do_POST(self):
        self.do_GET()

    def log_message(self, *message):
        pass


@contextmanager
def stand_in(server, *plan):
    """Each call gets the next of `plan`: PASS, LOSE, or a status, a body and headers."""
    with HTTPServer(("127.0.0.1", 0), _Handler) as proxy:
        proxy.plan, proxy.calls, proxy.behind = list(plan), [], server.url
        proxy.api_keys, proxy.authorizations = [], []
        proxy.url = f"http://127.0.0.1:{proxy.server_port}"
        threading.Thread(target=proxy.serve_forever, args=[0.01]).start()
        try:
            yield proxy
        finally:
            proxy.shutdown()
