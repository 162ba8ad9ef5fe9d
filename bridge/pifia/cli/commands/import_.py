from pathlib import Path

import click

from pifia.app.pack_files import write_imported
from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, force_option, refuse_to_overwrite
from pifia.store import files
from pifia_schemas.lang import Message
from pifia_schemas.pack.loading import built_in


@click.command("import", cls=Command, help="help.import")
@click.argument("sources", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, required=True, metavar="PACK", help="help.import_out")
@click.option("--like", type=click.Choice(built_in()), help="help.like")
@click.option("--split-columns", is_flag=True, help="help.split_columns")
@force_option
@click.pass_obj
def command(
    terminal: Terminal,
    sources: tuple[Path, ...],
    out: Path,
    like: str | None,
    split_columns: bool,
    force: bool,
) -> None:
    refuse_to_overwrite(out, force)
    found = [source for given in sources for source in _expanded(given)]
    notices: list[Message] = []
    try:
        pack = write_imported(found, out, notices, like=like, split=split_columns)
    finally:
        for notice in notices:
            terminal.warn(notice.say(terminal.lang))
    headings = [terminal.text(f"heading_{name}") for name in ("id", "name", "dice", "rows")]
    rows = [[name, t.name.say(terminal.lang), t.roll, str(len(t.rows))] for name, t in pack.tables.items()]
    draw(terminal.text("wrote", file=out), headings, rows)
    terminal.say("how_to_play", file=out)


def _expanded(given: Path) -> list[Path]:
    """Windows's shells leave `*.csv` for the program to expand."""
    is_pattern = "*" in given.name and not files.exists(given)
    return (sorted(given.parent.glob(given.name.replace("**", "*"))) if is_pattern else []) or [given]
