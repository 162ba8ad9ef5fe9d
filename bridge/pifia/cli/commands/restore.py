from pathlib import Path

import click

from pifia.app.campaigns import restore
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, data_option
from pifia.store import DataFolder
from pifia_schemas.errors import PifiaError


@click.command("restore", cls=Command, help="help.restore")
@click.argument("file", type=PATH)
@data_option
@click.pass_obj
def command(terminal: Terminal, file: Path, data: Path | None) -> None:
    folder = DataFolder(data)
    kept = restore(folder, file)
    terminal.say("restored", file=file)
    if kept:
        terminal.say("restore_kept", folder=kept)
    try:
        folder.pack_file(None)
    except PifiaError as mistake:  # Better heard now than when the players have sat down.
        terminal.warn(mistake.say(terminal.lang))
