"""Plain HTTP on the bridge's port. No response holds the secret or any world's data."""

import re
from http import HTTPStatus

from websockets.asyncio.server import ServerConnection
from websockets.http11 import Request, Response

from pifia.server.bridge import Bridge

# Any other Host is a web page that has pointed its own name at this computer.
_LOOPBACK = re.compile(r"(localhost|127(\.[0-9]{1,3}){3}|\[::1\])(:[0-9]+)?", re.IGNORECASE)


def respond(bridge: Bridge, connection: ServerConnection, request: Request) -> Response | None:
    """None lets the websocket handshake go on."""
    hosts = request.headers.get_all("Host")
    path = request.path.partition("?")[0]
    if len(hosts) != 1 or not _LOOPBACK.fullmatch(hosts[0]):
        status = HTTPStatus.FORBIDDEN
    elif path == "/" and request.headers.get_all("Upgrade"):
        return None
    else:
        status = HTTPStatus.OK if path == "/health" else HTTPStatus.NOT_FOUND
    return connection.respond(status, f"{status.phrase}\n")
