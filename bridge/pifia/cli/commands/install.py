from pathlib import Path

import click

from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Group
from pifia_exporters.foundry.install import install


@click.group("install", cls=Group, help="help.install")
def command() -> None:
    pass


@command.command(help="help.install_foundry")
@click.argument("path", type=PATH, required=False)
@click.pass_obj
def foundry(terminal: Terminal, path: Path | None) -> None:
    terminal.say("module_installed", folder=install(path))
