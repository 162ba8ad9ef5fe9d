"""The board rules, actions and conditions as a JournalEntry, one page each."""

from pifia_exporters.foundry.documents import Document, document_id, escape, stats, validated
from pifia_schemas.console import Sheet
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.reference import sheets


def reference_entry(pack: Pack, lang: Lang, generation: int = 13) -> Document:
    pages = [
        {
            "_id": document_id("reference", str(number)),
            "name": sheet.title,
            "type": "text",
            "title": {"show": True, "level": 1},
            "text": {"format": 1, "content": _html(sheet)},
            "sort": number * 100_000,
            "_stats": stats(generation),
        }
        for number, sheet in enumerate(sheets(pack, lang), 1)
    ]
    entry = {
        "_id": document_id("reference", "entry"),
        "name": say(lang, "reference.title", pack=pack.name),
        "pages": pages,
        "folder": None,
        "sort": 0,
        "ownership": {"default": 0},
        "flags": {"pifia": {"reference": True}},
        "_stats": stats(generation),
    }
    return validated(entry, "journal")


def _html(sheet: Sheet) -> str:
    def line(cells: list[str], tag: str) -> str:
        return f"<tr>{''.join(f'<{tag}>{escape(cell)}</{tag}>' for cell in cells)}</tr>"

    body = "".join(line(row, "td") for row in sheet.rows)
    return f"<table><thead>{line(sheet.headings, 'th')}</thead><tbody>{body}</tbody></table>"
