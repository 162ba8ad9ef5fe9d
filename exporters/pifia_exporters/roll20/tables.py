"""A pack's tables for Roll20, where a table is one weighted pick with no dice or ranges."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from pifia_exporters.roll20.escaping import defuse
from pifia_exporters.rolling import Rolling, rolling
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.coverage import stretches
from pifia_schemas.pack.tables import Table
from pifia_schemas.pack.values import range_text
from pifia_schemas.pack.verbs.base import with_nested
from pifia_schemas.text.views import mechanics


@dataclass(frozen=True)
class Rollable:
    name: str
    title: str
    items: list[tuple[str, int]]
    """Each one's text and weight."""
    rules: str
    table_id: str


def rollables(pack: Pack, lang: Lang) -> list[Rollable]:
    names, found = _names(pack), []
    for table_id, table in pack.tables.items():
        rolled = rolling(table)
        items, rules = list(_items(pack, rolled, names, lang)), rolled.rules(pack, lang)
        found.append(Rollable(names[table_id], defuse(table.name.say(lang)), items, rules, table_id))
    return found


def _names(pack: Pack) -> dict[str, str]:
    """What each table is called in Roll20, by its id."""
    ids: dict[str, str] = {}
    for table_id in pack.tables:
        name = "-".join(["Pifia", *re.findall("[a-z0-9]+", table_id)])
        while name in ids:  # Two ids can differ only in - and _.
            name += "-2"
        ids[name] = table_id
    return {table_id: name for name, table_id in ids.items()}


def _items(pack: Pack, rolled: Rolling, names: dict[str, str], lang: Lang) -> Iterator[tuple[str, int]]:
    """To keep the odds exact, overlapping rows share an item, a gap gets one, and what can't fall has none.

    The leading range makes each text unique and start with a letter, which the importers need.
    """
    table, ways = rolled.table, rolled.ways()
    pieces = [totals for totals, _ in stretches(list(table.ranges.values()), range(min(ways), max(ways) + 1))]
    for totals, weight in zip(pieces, rolled.weights(pieces), strict=True):
        if not weight:
            continue
        rows = [table.rows[key] for key in table.keys_for(totals.start)]
        parts = [part for row in rows for part in (row.say(lang), mechanics(pack, table, row, lang)) if part]
        if others := [names[table_id] for table_id in _tables_named(table, totals.start)]:
            parts.append(say(lang, "roll20.other_tables", names=", ".join(others)))
        text = defuse("\n".join(parts)) if rows else say(lang, "roll20.gap")
        yield say(lang, "roll20.item", range=range_text(totals), text=text).strip(), weight


def _tables_named(table: Table, total: int) -> list[str]:
    """The tables that the steps of this total's rows may roll on."""
    steps = with_nested([step for key in table.reachable(total) for step in table.rows[key].steps])
    return list(dict.fromkeys(name for step in steps for _, kind, name in step.names() if kind == "table"))


def import_commands(tables: list[Rollable]) -> str:
    """In the subset that TableExport, VTT Enhancement Suite and betteR20 all read alike."""
    return "\n".join(
        f"!import-table --{table.name} --show\n"
        + "".join(
            f"!import-table-item --{table.name} --{text} --{weight} --\n" for text, weight in table.items
        )
        for table in tables
    )


def macro(table: Rollable, lang: Lang) -> str:
    fields = {"name": table.title, say(lang, "roll20.result"): f"[[1t[{table.name}]]]"}
    if table.rules:
        fields[say(lang, "roll20.rules")] = defuse(table.rules)
    return "&{template:default} " + " ".join("{{" + f"{key}={value}" + "}}" for key, value in fields.items())


def macros(tables: list[Rollable], lang: Lang) -> str:
    return "\n".join(f"{table.name}\n{macro(table, lang)}\n" for table in tables)
