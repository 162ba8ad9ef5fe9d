from pathlib import Path

import click

from pifia.app.history import STYLES, log_lines
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, data_option
from pifia.store import DataFolder, files

_BY_ENDING = {".md": "markdown", ".jsonl": "jsonl"}


@click.command("log", cls=Command, help="help.log")
@click.argument("world", required=False)
@click.option("--format", "style", type=click.Choice(STYLES), help="help.log_format")
@click.option("--out", type=PATH, metavar="FILE", help="help.log_out")
@click.option("--public", is_flag=True, help="help.log_public")
@data_option
@click.pass_obj
def command(
    terminal: Terminal,
    world: str | None,
    style: str | None,
    out: Path | None,
    public: bool,
    data: Path | None,
) -> None:
    style = style or _BY_ENDING.get(out.suffix.lower() if out else "", "text")
    lines = log_lines(DataFolder(data), world, style, terminal.lang, public=public)
    if out:
        files.write(out, "".join(f"{line}\n" for line in lines))
        terminal.say("wrote", file=out)
    else:
        for line in lines:
            terminal.print(line)
