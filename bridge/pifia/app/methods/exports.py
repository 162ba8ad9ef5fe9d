"""The exports, for clients that can't run a command."""

from base64 import b64encode
from pathlib import Path

from pifia.app.application import Caller
from pifia_schemas.console import Download, ExportQuery, Installed, InstallQuery, RollTables, RollTablesQuery


async def rolltables(caller: Caller, query: RollTablesQuery) -> RollTables:
    from pifia_exporters.foundry import rolltable

    documents = await caller.app.offload(rolltable.rolltables, caller.pack, caller.lang, query.generation)
    return RollTables(tables=list(documents.values()))


async def export(caller: Caller, query: ExportQuery) -> Download:
    from pifia.app.exporting import download

    name, content = await caller.app.offload(download, query.kind, caller.pack, caller.lang)
    return Download(name=name, base64=b64encode(content).decode())


async def install_foundry(caller: Caller, query: InstallQuery) -> Installed:
    from pifia.app.installing.foundry import install

    # Windows's "Copy as path" puts quotes round it.
    path = Path(query.path.strip().strip('"')) if query.path else None
    return Installed(folder=str(await caller.app.offload(install, path)))
