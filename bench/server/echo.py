"""A bare Starlette JSON echo: the baseline for what a request costs on this machine."""

import asyncio
import os
import sys
from pathlib import Path

from starlette.applications import Starlette
from starlette.requests import Request
from starlette.responses import JSONResponse
from starlette.routing import Route

from tools.processes import HOST, Process, free_port

_BODY = b'{"move":"a1-b1","version":12}'
_REQUEST = b"POST / HTTP/1.1\r\nHost: echo\r\nContent-Length: %d\r\n\r\n%s" % (len(_BODY), _BODY)


async def _echo(request: Request) -> JSONResponse:
    return JSONResponse(await request.json())


app = Starlette(routes=[Route("/", _echo, methods=["POST"])])


class Echo(Process):
    def __init__(self, folder: Path) -> None:
        port = free_port()
        command = [sys.executable, "-m", "uvicorn", f"{__name__}:app", "--port", str(port)]
        command += ["--no-access-log", "--app-dir", str(Path(__file__).parents[2])]
        super().__init__(command, port, folder, os.environ)

    async def cost(self, requests: int, at_once: int) -> float:
        """CPU seconds for one request."""
        each = requests // at_once
        before = self.cpu_seconds
        await asyncio.gather(*(self._ask(each) for _ in range(at_once)))
        return (self.cpu_seconds - before) / (each * at_once)

    async def _ask(self, times: int) -> None:
        reader, writer = await asyncio.open_connection(HOST, self.port)
        for _ in range(times):
            writer.write(_REQUEST)
            await reader.readuntil(_BODY)
        writer.close()
        await writer.wait_closed()
