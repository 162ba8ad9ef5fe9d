"""Steps for an export that has its effects only in words: one for Roll20, or one of Pifia 0.1.

Those words are Pifia's own, so a row that ends in the very words of a known table's row had that row's steps.
"""

from collections.abc import Iterator
from dataclasses import replace

from pifia.importing.drafts import Carried, DraftRow
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.games import built_in_packs
from pifia_exporters.carrying import mechanics_of, name_apart, needs_of, use_of
from pifia_schemas.lang import LANGS, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.tables import Table
from pifia_schemas.text.views import mechanics


def recognised(table: Finished, game: Pack, notices: list[Message]) -> Finished:
    """The table with the steps of whichever known table has most of its lines, in place of those lines."""
    best, most = table, 0
    for pack, table_id in _namesakes(table, game):
        lines = _lines_of(pack, table_id)
        known = pack.tables[table_id]
        rows = [(totals, _with_name(_with_steps(row, lines), totals, known)) for totals, row in table.rows]
        count = sum(bool(row.mechanics) for _, row in rows)
        if count > most:
            carried = Carried(use=use_of(pack, table_id), needs=needs_of(pack, table_id))
            best, most = replace(table, table_id=table_id, rows=rows, carried=carried), count
    left = sum("\n" in row.text and not row.mechanics for _, row in best.rows)
    if left:
        notices.append(Message("carrying.only_words", table=table.name, count=left))
    return best


def _namesakes(table: Finished, game: Pack) -> Iterator[tuple[Pack, str]]:
    """Roll20's names don't tell a hyphen from an underscore."""
    wanted = (table.table_id or "").replace("_", "-")
    for pack in (game, *built_in_packs().values()):
        yield from ((pack, name) for name in pack.tables if name.replace("_", "-") == wanted)


def _lines_of(pack: Pack, table_id: str) -> dict[str, Document]:
    """The mechanics of a table's rows, by their words in either language."""
    table = pack.tables[table_id]
    return {
        mechanics(pack, table, row, lang): mechanics_of(row)
        for row in table.rows.values()
        for lang in LANGS
        if row.steps or row.see
    }


def _with_steps(row: DraftRow, lines: dict[str, Document]) -> DraftRow:
    text, _, last = row.text.rpartition("\n")
    return replace(row, text=text.strip(), mechanics=lines[last]) if last in lines else row


def _with_name(row: DraftRow, totals: range, known: Table) -> DraftRow:
    """Roll20 and Foundry 12 have a row's name at the start of its text."""
    names = [known.rows[key].name for key in known.keys_for(totals[0])] if row.name is None else []
    for words in (name.say(lang) for name in names if name for lang in LANGS):
        name, text = name_apart(row.text, words)
        if name:
            return replace(row, name=name, text=text)
    return row
