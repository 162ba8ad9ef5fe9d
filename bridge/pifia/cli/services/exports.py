"""The exports, for clients that can't run a command."""

from asyncio import to_thread
from base64 import b64encode
from pathlib import Path

from pifia.app.installing.foundry import install
from pifia.cli.host import Host
from pifia.server.bridge import Caller
from pifia_exporters.bundles import as_json, zipped
from pifia_exporters.foundry import rolltable
from pifia_exporters.foundry.journal import reference_entry
from pifia_exporters.foundry.module import module_files
from pifia_exporters.roll20.bundle import roll20_files
from pifia_schemas.console import Download, ExportQuery, Installed, InstallQuery, RollTables, RollTablesQuery
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack


async def rolltables(host: Host, caller: Caller, query: RollTablesQuery) -> RollTables:
    documents = await to_thread(rolltable.rolltables, caller.pack, caller.lang, query.generation)
    return RollTables(tables=list(documents.values()))


async def export(host: Host, caller: Caller, query: ExportQuery) -> Download:
    name, content = await to_thread(_file, query, caller.pack, caller.lang)
    return Download(name=name, base64=b64encode(content).decode())


def _file(query: ExportQuery, pack: Pack, lang: Lang) -> tuple[str, bytes]:
    match query.kind:
        case "foundry" | "foundry_12":
            documents = rolltable.rolltables(pack, lang, 12 if query.kind == "foundry_12" else 13)
            return "foundry-tables.zip", zipped({f"{n}.json": as_json(d) for n, d in documents.items()})
        case "foundry_reference":
            return "foundry-reference.json", as_json(reference_entry(pack, lang))
        case "foundry_module":
            return "pifia.zip", zipped(module_files())
        case "roll20":
            return "pifia-roll20.zip", zipped(roll20_files(pack, lang))


async def install_foundry(host: Host, caller: Caller, query: InstallQuery) -> Installed:
    # Windows's "Copy as path" puts quotes round it.
    path = Path(query.path.strip().strip('"')) if query.path else None
    return Installed(folder=str(await to_thread(install, path)))
