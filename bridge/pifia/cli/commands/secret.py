import os
from pathlib import Path

import click

from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, data_option
from pifia.store import DataFolder


@click.command("secret", cls=Command, help="help.secret")
@click.option("--new", is_flag=True, help="help.secret_new")
@data_option
@click.pass_obj
def command(terminal: Terminal, new: bool, data: Path | None) -> None:
    folder = DataFolder(data)
    terminal.print(folder.new_secret() if new else folder.secret())
    if "PIFIA_SECRET" in os.environ:
        terminal.warn(terminal.text("secret_overridden"))
    elif new:
        terminal.warn(terminal.text("secret_replaced"))
