from pathlib import Path

import click

from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, force_option, refuse_to_overwrite
from pifia.importing import MAX_BYTES, import_tables
from pifia.store import files
from pifia.store.pack_writing import to_toml
from pifia_schemas.lang import Message
from pifia_schemas.pack.loading import Layers, built_in, load_pack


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
    contents = [
        (source.name, files.read_bytes(source, MAX_BYTES)) for given in sources for source in _expanded(given)
    ]
    notices: list[Message] = []
    try:
        imported = import_tables(
            contents, notices, like=load_pack(like) if like else None, split=split_columns
        )
    finally:
        for notice in notices:
            terminal.warn(notice.say(terminal.lang))
    text = to_toml(imported.pack(out.stem, like))
    pack = Layers(out).load(text)
    files.write(out, text)
    headings = [terminal.text(f"heading_{name}") for name in ("id", "name", "dice", "rows")]
    rows = [[name, t.name.say(terminal.lang), t.roll, str(len(t.rows))] for name, t in pack.tables.items()]
    draw(terminal.text("wrote", file=out), headings, rows)
    terminal.say("how_to_play", file=out)


def _expanded(given: Path) -> list[Path]:
    """Windows's shells leave `*.csv` for the program to expand."""
    is_pattern = "*" in given.name and not files.exists(given)
    return (sorted(given.parent.glob(given.name.replace("**", "*"))) if is_pattern else []) or [given]
