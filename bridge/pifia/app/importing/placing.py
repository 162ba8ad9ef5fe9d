"""Where each imported table goes in a GM's pack. It takes the place of their work only if they say so."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import chain, count

from pifia.importing.pack.assembling import assemble, unused_id
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.games import built_in_rows, has_own_words
from pifia.importing.pack.triggers import decide_uses
from pifia_exporters.carrying import mechanics_of
from pifia_schemas.imports import ImportQuery, TableChoice
from pifia_schemas.lang import LANGS, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.parts import read_part
from pifia_schemas.pack.tables import TRIGGERS, Table
from pifia_schemas.parts import ABSENT, Part


@dataclass
class Placed:
    """An imported table, under the id that it will have."""

    table_id: str
    document: Document
    rewords: bool = False
    """Whether it gives new words to the table that has this id now."""
    own_work: Message | None = None
    """What of the GM's it writes over, or would if they let it."""

    def parts(self, pack: Pack) -> list[Part]:
        path = ["tables", self.table_id]
        if not self.rewords:
            return [Part(path=path, value=self.document, version=ABSENT)]
        old = [read_part(pack, [*path, key]) for key in ("name", "rows")]
        return [part.model_copy(update={"value": self.document[part.path[-1]]}) for part in old]


def place(
    tables: dict[str, Finished],
    query: ImportQuery,
    pack: Pack,
    removed: Collection[str],
    notices: list[Message],
) -> tuple[dict[str, Placed], Document]:
    """The tables that the GM keeps, by handle, and the piece of a pack that they bring with them."""
    choices = {handle: query.choices.get(handle, TableChoice()) for handle in tables}
    kept = {
        handle: _as_chosen(t, choices[handle])
        for handle, t in tables.items()
        if not choices[handle].leave_out
    }
    imported = assemble(list(kept.values()), pack, pack if query.like else None, notices, removed)
    ids = {*pack.tables, *removed, *TRIGGERS, *imported.tables, *imported.needs.get("tables", ())}
    names = {table.name.say(lang) for table in pack.tables.values() for lang in LANGS}
    placed = {}
    for handle, table_id in zip(kept, imported.order, strict=True):
        choice, table = choices[handle], Placed(table_id, imported.tables[table_id])
        if table_id in imported.paired:
            table.own_work = _own_work(pack, table_id, table.document)
            table.rewords = choice.replace or table.own_work is None
        if table.own_work and not table.rewords:
            notices.append(Message("carrying.added_beside", table=table.document["name"], own=table.own_work))
            table.table_id = unused_id(table.document["name"], ids)
            table.document["on"] = []
            ids.add(table.table_id)
        if not table.rewords:
            table.document = _with_use(table.document, choice)
            table.document["name"] = _free_name(table.document["name"], names)
            names.add(table.document["name"])
        placed[handle] = table
    return placed, imported.needs


def _as_chosen(table: Finished, choice: TableChoice) -> Finished:
    """With the GM's name and triggers, which its id and the other tables' triggers depend on."""
    table = replace(table, name=(choice.name or "").strip() or table.name)
    if choice.on is None:
        return table
    (use,) = decide_uses([table], [])
    return replace(table, carried=replace(table.carried, use=use | {"on": choice.on}))


def _with_use(table: Document, choice: TableChoice) -> Document:
    """A part with no `who` follows its triggers, as a table should whose triggers the GM has chosen."""
    use = {"on": table.get("on", []), "who": None if choice.on else table.get("who", "attacker")}
    return table | use | choice.model_dump(include={"on", "who"}, exclude_none=True)


def _free_name(name: str, taken: Collection[str]) -> str:
    """Two tables of one name couldn't be told apart in a list."""
    numbered = (f"{name} {number}" for number in count(2))
    return next(free for free in chain([name], numbered) if free not in taken)


def _own_work(pack: Pack, table_id: str, new: Document) -> Message | None:
    """Says how many rows would lose words or steps that are the GM's, if this took the table's place."""
    old, incoming = pack.tables[table_id], Table.model_validate(new)
    words = {row.say("en") for row in incoming.rows.values()}
    lost = 0
    for key, row in old.rows.items():
        in_its_place = [incoming.rows[other] for other in incoming.keys_for(old.ranges[key][0])]
        built_in = [ours for its_key, ours in built_in_rows(table_id) if its_key == key]
        kept_steps = mechanics_of(row) in [{}, *map(mechanics_of, in_its_place + built_in)]
        kept_words = not has_own_words(table_id, row) or any(row.say(lang) in words for lang in LANGS)
        lost += not (kept_steps and kept_words)
    return Message("carrying.own_work", table=old.name, count=lost) if lost else None
