from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import click

from pifia.app.pack_files import ROWS_COUNTED, Written, write_imported
from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Command, force_option, refuse_to_overwrite
from pifia.store import files
from pifia_schemas.errors import InvalidError
from pifia_schemas.imports import RowProposals, trigger_name
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import DEFAULT, built_in
from pifia_schemas.text.plain import one_line


@click.command("import", cls=Command, help="help.import")
@click.argument("sources", metavar="FILE...", type=PATH, nargs=-1, required=True)
@click.option("--out", type=PATH, required=True, metavar="PACK", help="help.import_out")
@click.option("--game", type=click.Choice(built_in()), help="help.game")
@click.option("--suggest", is_flag=True, help="help.suggest")
@click.option("--like", type=click.Choice(built_in()), help="help.like")
@click.option("--split-columns", is_flag=True, help="help.split_columns")
@force_option
@click.pass_obj
def command(
    terminal: Terminal,
    sources: tuple[Path, ...],
    out: Path,
    game: str | None,
    suggest: bool,
    like: str | None,
    split_columns: bool,
    force: bool,
) -> None:
    if like and game and like != game:
        raise InvalidError("cli.like_is_a_game", like=like, game=game)
    refuse_to_overwrite(out, force)
    found = [source for given in sources for source in _expanded(given)]
    notices: list[Message] = []
    try:
        written = write_imported(
            found, out, notices, terminal.lang, game=game, like=like, split=split_columns, suggest=suggest
        )
    finally:
        for notice in notices:
            terminal.warn(notice.say(terminal.lang))
    if suggest:
        _list_proposals(terminal, written)
    headings = [terminal.text(f"heading_{name}") for name in ("id", "name", "dice", "rows")]
    rows = [
        [name, t.name.say(terminal.lang), t.roll, str(len(t.rows))] for name, t in written.pack.tables.items()
    ]
    draw(terminal.text("wrote", file=out), headings, rows)
    _say_uses(terminal, written.pack)
    _count_proposals(terminal, written, accepted=suggest)
    if not (game or like):
        others = ", ".join(name for name in built_in() if name != DEFAULT)
        terminal.say("default_game", game=DEFAULT, others=others)
    terminal.say("how_to_play", file=out)


def _say_uses(terminal: Terminal, pack: Pack) -> None:
    for trigger in pack.triggers:
        names = ", ".join(
            one_line(pack.tables[name].name.say(terminal.lang)) for name in pack.candidates(trigger)
        )
        terminal.say("rolls_for", trigger=trigger_name(trigger), tables=names)


def _list_proposals(terminal: Terminal, written: Written) -> None:
    """Each row's new effects under the words that they came from, and then the words that gave none."""
    for table_id, rows in groupby(written.proposals, lambda row: row.table):
        terminal.print(one_line(written.pack.tables[table_id].name.say(terminal.lang)))
        for row in rows:
            for index, line in enumerate(_lines_for(terminal, row)):
                terminal.print(f"  {'' if index else row.range:<7} {one_line(line)}")
        terminal.print()


def _lines_for(terminal: Terminal, row: RowProposals) -> Iterator[str]:
    for proposal in row.proposals:
        yield f"{proposal.mechanics} ({terminal.text('from_words', words=' … '.join(proposal.words))})"
    if row.unread:
        yield terminal.text("unread", words=" … ".join(row.unread))


def _count_proposals(terminal: Terminal, written: Written, *, accepted: bool) -> None:
    count = sum(len(row.proposals) for row in written.proposals)
    if accepted:
        terminal.say("accepted" if count else "nothing_to_propose", count=count)
    elif count:
        terminal.say("could_propose", count=count)
        if sum(len(table.rows) for table in written.pack.tables.values()) > ROWS_COUNTED:
            terminal.say("counted_in_part", limit=ROWS_COUNTED)


def _expanded(given: Path) -> list[Path]:
    """Windows's shells leave `*.csv` for the program to expand."""
    is_pattern = "*" in given.name and not files.exists(given)
    return (sorted(given.parent.glob(given.name.replace("**", "*"))) if is_pattern else []) or [given]
