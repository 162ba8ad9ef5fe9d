"""The least that any durable bridge must do: commit each raw message to SQLite, and echo it."""

import asyncio
import sqlite3
import sys
from contextlib import suppress

from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed


async def main(file):
    db = sqlite3.connect(file, isolation_level=None)
    db.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")
    db.execute("CREATE TABLE log (message)")

    async def echo(connection):
        with suppress(ConnectionClosed):
            async for message in connection:
                db.execute("INSERT INTO log VALUES (?)", (message,))
                await connection.send(message)

    async with serve(echo, "127.0.0.1", 0, compression=None) as server:
        print(f"ws://127.0.0.1:{server.sockets[0].getsockname()[1]}", flush=True)
        await server.serve_forever()


asyncio.run(main(sys.argv[1]))
