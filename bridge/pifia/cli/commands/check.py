from pathlib import Path

import click

from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, data_option, pack_option
from pifia.store import DataFolder
from pifia_schemas.pack.coverage import oddities
from pifia_schemas.pack.mistakes import where


@click.command("check", cls=Command, help="help.check")
@click.argument("file", metavar="[PACK]", required=False)
@pack_option
@data_option
@click.pass_obj
def command(terminal: Terminal, file: str | None, pack: str | None, data: Path | None) -> None:
    checked, lang = DataFolder(data).pack_file(file or pack).pack, terminal.lang
    for table_id, table in checked.tables.items():
        for oddity in oddities(list(table.ranges.values()), table.dice):
            terminal.warn(f"{where(('tables', table_id), lang)}: {oddity.say(lang)}")
    rows = sum(len(table.rows) for table in checked.tables.values())
    terminal.say("pack_is_sound", name=checked.name, tables=len(checked.tables), rows=rows)
