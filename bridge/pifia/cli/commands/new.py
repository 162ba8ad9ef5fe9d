from pathlib import Path

import click

from pifia.app.pack_files import write_starter
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, force_option, refuse_to_overwrite


@click.command("new", cls=Command, help="help.new")
@click.argument("file", metavar="[PACK]", type=PATH, default="house-rules.toml")
@force_option
@click.pass_obj
def command(terminal: Terminal, file: Path, force: bool) -> None:
    refuse_to_overwrite(file, force)
    write_starter(file, terminal.lang)
    terminal.say("wrote", file=file)
    terminal.say("how_to_play", file=file)
