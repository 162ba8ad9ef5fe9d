"""The exports, for clients that can't run a command."""

from base64 import b64encode
from functools import partial
from pathlib import Path

from pifia.app.application import Caller
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia_schemas.console import Download, ExportQuery, Installed, InstallQuery, RollTables, RollTablesQuery
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack


def rolltables(caller: Caller, query: RollTablesQuery) -> Slow:
    return Slow(partial(_rolltables, caller.pack, caller.lang, query.generation))


def _rolltables(pack: Pack, lang: Lang, generation: int) -> RollTables:
    from pifia_exporters.foundry import rolltable

    return RollTables(tables=list(rolltable.rolltables(pack, lang, generation).values()))


def export(caller: Caller, query: ExportQuery) -> Slow:
    return Slow(partial(_export, query, caller.pack, caller.lang))


def _export(query: ExportQuery, pack: Pack, lang: Lang) -> Download:
    from pifia.app.exporting import download

    name, content = download(query.kind, pack, lang)
    return Download(name=name, base64=b64encode(content).decode())


async def install_foundry(caller: Caller, query: InstallQuery) -> Installed:
    # Windows's "Copy as path" puts quotes round it.
    path = Path(query.path.strip().strip('"')) if query.path else None
    return Installed(folder=str(await caller.app.offload(_install, path)))


def _install(path: Path | None) -> Path:
    from pifia.app.installing.foundry import install

    return install(path)


HANDLERS: Handlers = {"rolltables": rolltables, "export": export, "install_foundry": install_foundry}
