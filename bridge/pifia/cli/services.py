"""The protocol's methods that need the exporters, which the server may not import."""

import asyncio

from pifia.server.bridge import Caller, Service
from pifia_schemas.protocol import RollTables, RollTablesQuery


async def _rolltables(caller: Caller, query: RollTablesQuery) -> RollTables:
    from pifia_exporters.foundry.rolltable import rolltables

    documents = await asyncio.to_thread(rolltables, caller.pack, caller.lang, query.generation)
    return RollTables(tables=list(documents.values()))


SERVICES: dict[str, Service] = {"rolltables": _rolltables}
