"""Plain HTTP on the bridge's port. No response holds the secret or any world's data."""

import re
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from pifia.server.bridge import Bridge

# Any other Host is a web page that has pointed its own name at this computer.
_LOOPBACK = re.compile(r"(localhost|127(\.[0-9]{1,3}){3}|\[::1\])(:[0-9]+)?", re.IGNORECASE)
# Not `mimetypes`: on Windows it reads the registry, where scripts are often listed as plain text.
_TYPES = {
    "html": "text/html",
    "css": "text/css",
    "mjs": "text/javascript",
    "json": "application/json",
    "svg": "image/svg+xml",
}
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)


def respond(bridge: Bridge, connection: ServerConnection, request: Request) -> Response | None:
    """None lets the websocket handshake go on."""
    hosts = request.headers.get_all("Host")
    path = request.path.partition("?")[0]
    if len(hosts) != 1 or not _LOOPBACK.fullmatch(hosts[0]):
        return _plain(connection, HTTPStatus.FORBIDDEN)
    if path == "/" and request.headers.get_all("Upgrade"):
        return None
    if path == "/health":
        return _plain(connection, HTTPStatus.OK)
    # Files are looked up by name in a fixed set, so no path can lead anywhere else.
    name = path.removeprefix("/") or "index.html"
    if (body := bridge.page().get(name)) is None:
        return _plain(connection, HTTPStatus.NOT_FOUND)
    headers = {
        "Content-Type": f"{_TYPES[name.rpartition('.')[2]]}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY.format(host=hosts[0]),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cache-Control": "no-cache",
        "Connection": "close",
    }
    return Response(HTTPStatus.OK, "OK", Headers(headers), body)


def _plain(connection: ServerConnection, status: HTTPStatus) -> Response:
    return connection.respond(status, f"{status.phrase}\n")
