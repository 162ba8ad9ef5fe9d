"""The pages that come with Roll20's tables: one to type them in from, and one to look things up in."""

from collections.abc import Iterable, Sequence
from html import escape

from pifia_exporters.roll20.tables import Rollable, macro
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.plain import printable
from pifia_schemas.text.reference import sheets
from pifia_schemas.text.views import table_view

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


def by_hand(tables: list[Rollable], lang: Lang) -> str:
    """For free accounts, which type their tables in."""
    headings = [say(lang, "roll20.item_heading"), say(lang, "roll20.weight_heading")]
    sections = (
        f"<h2><code>{table.name}</code></h2>\n"
        + _paragraph(table.rules)
        + _grid(headings, [(text, str(weight)) for text, weight in table.items])
        + f"<p>{_text(say(lang, 'roll20.macro_heading'))} <code>{_text(macro(table, lang))}</code></p>\n"
        for table in tables
    )
    return _opening("sheet", lang) + _paragraph(say(lang, "roll20.see_reference")) + "".join(sections)


def reference(pack: Pack, tables: list[Rollable], lang: Lang) -> str:
    """Every row, even those that only a modifier reaches, and the conditions, actions and board rules."""
    page = _opening("reference", lang)
    for table in tables:
        view = table_view(pack, table.table_id, lang)
        rows = [(row.range, f"{row.text} {row.mechanics}".strip()) for row in view.rows]
        page += f"<h2>{_text(view.name)} (<code>{table.name}</code>)</h2>\n{_paragraph(table.rules)}"
        page += _grid([view.roll, say(lang, "roll20.result")], rows)
    for sheet in sheets(pack, lang):
        page += f"<h2>{_text(sheet.title)}</h2>\n{_grid(sheet.headings, sheet.rows)}"
    return page


def _opening(page: str, lang: Lang) -> str:
    title, steps = (say(lang, f"roll20.{page}_{part}") for part in ("title", "steps"))
    return f"{_HEAD.replace('LANG', lang)}<h1>{_text(title)}</h1>\n{_paragraph(steps)}"


def _grid(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    def line(tag: str, cells: Sequence[str]) -> str:
        return "<tr>" + "".join(f"<{tag}>{_text(cell)}" for cell in cells) + "\n"

    return f"<table>\n{line('th', headings)}{''.join(line('td', row) for row in rows)}</table>\n"


def _paragraph(text: str) -> str:
    return f"<p>{_text(text)}</p>\n" if text else ""


def _text(text: str) -> str:
    return escape(printable(text))
