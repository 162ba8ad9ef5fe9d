from pathlib import Path

import click

from pifia.app.campaigns import back_up
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, data_option, force_option, refuse_to_overwrite
from pifia.store import DataFolder


@click.command("backup", cls=Command, help="help.backup")
@click.option("--out", type=PATH, required=True, metavar="FILE", help="help.backup_out")
@force_option
@data_option
@click.pass_obj
def command(terminal: Terminal, out: Path, force: bool, data: Path | None) -> None:
    refuse_to_overwrite(out, force)
    back_up(DataFolder(data), out)
    terminal.say("wrote", file=out)
