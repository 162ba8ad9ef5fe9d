from pathlib import Path

import click

from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, force_option, refuse_to_overwrite
from pifia.store import files
from pifia_schemas.json_schemas import FOLDER
from pifia_schemas.pack.loading import BUILT_IN


@click.command("new", cls=Command, help="help.new")
@click.argument("file", metavar="[PACK]", type=PATH, default="house-rules.toml")
@force_option
@click.pass_obj
def command(terminal: Terminal, file: Path, force: bool) -> None:
    refuse_to_overwrite(file, force)
    files.write(file, (BUILT_IN / "starters" / f"{terminal.lang}.toml").read_bytes())
    # The starter's first line points editors at this.
    files.write(file.with_name("pifia-pack.schema.json"), (FOLDER / "pack.json").read_bytes())
    terminal.say("wrote", file=file)
    terminal.say("how_to_play", file=file)
