from pathlib import Path

import click
from platformdirs import user_desktop_path

from pifia.app.installing.foundry import install
from pifia.app.installing.shortcut import install_shortcut
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Group


@click.group("install", cls=Group, help="help.install")
def command() -> None:
    pass


@command.command(help="help.install_foundry")
@click.argument("path", type=PATH, required=False)
@click.pass_obj
def foundry(terminal: Terminal, path: Path | None) -> None:
    terminal.say("module_installed", folder=install(path))


@command.command(help="help.install_shortcut")
@click.argument("folder", type=PATH, required=False)
@click.pass_obj
def shortcut(terminal: Terminal, folder: Path | None) -> None:
    terminal.say("shortcut_installed", file=install_shortcut(folder or user_desktop_path(), terminal.lang))
