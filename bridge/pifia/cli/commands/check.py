from pathlib import Path

import click

from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, data_option, pack_option
from pifia.store import DataFolder
from pifia_schemas.pack.mistakes import where
from pifia_schemas.pack.warnings import warnings


@click.command("check", cls=Command, help="help.check")
@click.argument("file", metavar="[PACK]", required=False)
@pack_option
@data_option
@click.pass_obj
def command(terminal: Terminal, file: str | None, pack: str | None, data: Path | None) -> None:
    checked, lang = DataFolder(data).pack_file(file or pack).pack, terminal.lang
    for place, warning in warnings(checked):
        terminal.warn(f"{where(place, lang)}: {warning.say(lang)}")
    rows = sum(len(table.rows) for table in checked.tables.values())
    terminal.say("pack_is_sound", name=checked.name, tables=len(checked.tables), rows=rows)
