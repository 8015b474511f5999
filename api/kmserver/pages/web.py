"""Serves the web client's files."""

import hashlib
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

import kmweb

_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


def routes() -> list[Route]:
    """One route for each file, so that no request ever names a path on the disk."""
    root = Path(kmweb.__file__).parent
    files = [file for file in sorted(root.rglob("*")) if file.suffix in _MEDIA_TYPES]
    by_path = {f"/{file.relative_to(root).as_posix()}": file for file in files}
    by_path["/"] = by_path["/index.html"]
    return [_route(path, file) for path, file in by_path.items()]


def _route(path: str, file: Path) -> Route:
    content = file.read_bytes()
    headers = {
        "Content-Security-Policy": _POLICY,
        "X-Content-Type-Options": "nosniff",
        # Asking each time keeps a browser from mixing the modules of two releases.
        "Cache-Control": "no-cache",
        "ETag": f'"{hashlib.sha256(content).hexdigest()[:16]}"',
    }

    async def endpoint(request: Request) -> Response:
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        return Response(content, headers=headers, media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, endpoint)
