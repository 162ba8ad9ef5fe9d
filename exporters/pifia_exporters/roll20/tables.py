"""A pack's tables for Roll20, where a table is one weighted pick with no dice or ranges."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from pifia_exporters.roll20.escaping import defuse
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.coverage import stretches
from pifia_schemas.pack.tables import Table
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.views import mechanics

_HEAD = """<!doctype html>
<html lang="LANG">
<meta charset="utf-8">
<title>Pifia</title>
<style>
  body { max-width: 50rem; margin: 2rem auto; font-family: system-ui, sans-serif }
  table { border-collapse: collapse }
  td, th { padding: .3rem .6rem; border: 1px solid #999; text-align: left }
  td, code { user-select: all }
</style>
"""


@dataclass(frozen=True)
class Rollable:
    name: str
    title: str
    items: list[tuple[str, int]]
    """Each one's text and weight."""


def rollables(pack: Pack, lang: Lang) -> list[Rollable]:
    found: dict[str, Rollable] = {}
    for table_id, table in pack.tables.items():
        name = "-".join(["Pifia", *re.findall("[a-z0-9]+", table_id)])
        while name in found:  # Two ids can differ only in - and _.
            name += "-2"
        found[name] = Rollable(name, defuse(table.name.say(lang)), list(_items(pack, table, lang)))
    return list(found.values())


def _items(pack: Pack, table: Table, lang: Lang) -> Iterator[tuple[str, int]]:
    """To keep the odds exact, overlapping rows share an item and a gap gets one.

    The leading range makes each text unique and start with a letter, which the importers need.
    """
    ways = table.spread.ways if table.spread else dict.fromkeys(table.span, 1)
    for totals, _ in stretches(list(table.ranges.values()), range(min(ways), max(ways) + 1)):
        rows = [table.rows[key] for key in table.keys_for(totals.start)]
        parts = [part for row in rows for part in (row.say(lang), mechanics(pack, table, row, lang)) if part]
        text = defuse("\n".join(parts)) if rows else say(lang, "roll20.gap")
        yield (
            say(lang, "roll20.item", range=range_text(totals), text=text).strip(),
            sum(ways.get(t, 0) for t in totals),
        )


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
    return "&{template:default} " + " ".join("{{" + f"{key}={value}" + "}}" for key, value in fields.items())


def macros(tables: list[Rollable], lang: Lang) -> str:
    return "\n".join(f"{table.name}\n{macro(table, lang)}\n" for table in tables)


def sheet(tables: list[Rollable], lang: Lang) -> str:
    """For free accounts, which type their tables in by hand."""

    def words(key: str) -> str:
        return html.escape(say(lang, f"roll20.{key}"))

    def section(table: Rollable) -> str:
        rows = "".join(f"<tr><td>{html.escape(text)}<td>{weight}\n" for text, weight in table.items)
        return (
            f"<h2><code>{table.name}</code></h2>\n"
            f"<table>\n<tr><th>{words('item_heading')}<th>{words('weight_heading')}\n{rows}</table>\n"
            f"<p>{words('macro_heading')} <code>{html.escape(macro(table, lang))}</code></p>\n"
        )

    head = f"{_HEAD.replace('LANG', lang)}<h1>{words('sheet_title')}</h1>\n<p>{words('sheet_steps')}</p>\n"
    return head + "".join(map(section, tables))
