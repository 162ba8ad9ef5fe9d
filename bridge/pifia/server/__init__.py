"""The bridge: JSON-RPC over websockets, on loopback only.

Only `listen` and what it imports know of sockets. The engine in a browser has none, and shares the rest.
"""

import asyncio
import errno
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from functools import partial

from pifia.server.bridge import Bridge
from pifia.server.checkpoints import Checkpoints
from pifia.server.connection import MAX_FRAME
from pifia.server.session import Session
from pifia_schemas.errors import ConflictError, reason

__all__ = ["HOST", "MAX_FRAME", "Bridge", "listen"]

HOST = "127.0.0.1"
_GOODBYE_SECONDS = 1
_LAST_WRITE_SECONDS = 30

# A dropped connection is routine here, and must not put a traceback in front of the GM.
_quiet = logging.Logger("pifia.websockets", logging.CRITICAL + 1)


@asynccontextmanager
async def listen(bridge: Bridge, port: int) -> AsyncIterator[int]:
    """Serves until the block ends, and yields the port."""
    from websockets.asyncio.server import serve

    from pifia.server.door import ACCEPT_AT_ONCE, Door, lengthen_queue
    from pifia.server.http import respond
    from pifia.server.websocket import WebSocketConnection

    door = Door()
    try:
        server = await serve(
            lambda socket: Session(bridge, WebSocketConnection(socket, door)).attend(),
            HOST,
            port,
            process_request=partial(respond, bridge),
            compression=None,
            max_size=MAX_FRAME,
            max_queue=4,
            close_timeout=_GOODBYE_SECONDS,
            server_header=None,
            logger=_quiet,
            create_connection=door.connection,  # type: ignore[arg-type]
            backlog=ACCEPT_AT_ONCE,
        )
    except OSError as error:
        key = "errors.port_busy" if error.errno == errno.EADDRINUSE else "errors.port_refused"
        raise ConflictError(key, port=port, reason=reason(error)) from None
    try:
        lengthen_queue(server)
        with closing(Checkpoints(bridge.worlds)):
            yield next(iter(server.sockets)).getsockname()[1]
    finally:
        server.close()
        with suppress(TimeoutError):
            await asyncio.wait_for(server.wait_closed(), 2 * _GOODBYE_SECONDS)
        bridge.app.stop_reloading()
        await bridge.workers.close(_LAST_WRITE_SECONDS)
