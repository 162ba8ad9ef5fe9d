"""Foundry RollTable JSON, from v9 to v14: exports, compendium sources and NeDB packs."""

import json
import re
from html.parser import HTMLParser
from typing import Any

from pifia.importing.drafts import Draft, DraftRow, Source
from pifia.importing.ranges import Span
from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.errors import InvalidError

_BLOCKS = {"p", "div", "br", "li", "tr", "hr", "blockquote", "section", *(f"h{n}" for n in range(1, 7))}
_INLINE_ROLL = re.compile(
    r"\[\[(?:/(?:r|roll|gmr|gmroll|br|blindroll) |/)?(.{1,200}?)]](?!])(?:\{([^}]{0,200})})?"
)
_LINK = re.compile(r"[@&]\w{1,40}\[([^]]{0,300})](?:\{([^}]{0,200})})?")


def recognises(text: str, source: Source) -> bool:
    return source.suffix in (".json", ".db") or bool(re.match(r'\s*+(\[\s*+)?\{\s*+"', text))


def read(text: str, source: Source) -> list[Draft]:
    drafts = []
    for table in _documents(text, source):
        name = _string(table, "name") or source.stem
        results = table.get("results") if isinstance(table, dict) else None
        if not (isinstance(results, list) and results and all(isinstance(r, dict) for r in results)):
            source.note("not_rolled", table=name)
            continue
        ours = _string(table, "flags", "pifia", "table")
        if not ours and _plain(_string(table, "description")):
            source.note("description", table=name)
        drafts.append(
            Draft(
                name, _rows(results, name, source), _string(table, "formula") or None, table_id=ours or None
            )
        )
    return drafts


def _documents(text: str, source: Source) -> list[Any]:
    """One document, a list of them, or one to a line."""
    decoder, found, position = json.JSONDecoder(), [], 0
    try:
        while start := re.compile(r"\S").search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            value = value.get("tables", value) if isinstance(value, dict) else value
            found += value if isinstance(value, list) else [value]
    except (ValueError, RecursionError) as error:
        raise InvalidError("importing.not_json", file=source.name, line=getattr(error, "lineno", 1)) from None
    return found


def _string(value: Any, *path: str) -> str:
    for key in path:
        value = value.get(key) if isinstance(value, dict) else None
    # JSON can spell half of a character, which no file can hold.
    return value.encode(errors="replace").decode().strip() if isinstance(value, str) else ""


def _whole(value: Any) -> int | None:
    text = str(value).removesuffix(".0")
    return int(text) if re.fullmatch("-?[0-9]{1,7}", text) and abs(int(text)) <= NUMBER_LIMIT else None


def _rows(results: list[dict[str, Any]], table: str, source: Source) -> list[DraftRow]:
    rows, reached, unranged, linked = [], 0, [], []
    for number, result in enumerate(results, 1):
        given = result.get("range")
        ends = [end for end in map(_whole, given) if end is not None] if isinstance(given, list) else []
        if not ends:
            ends = [reached + 1, reached + max(1, _whole(result.get("weight")) or 1)]
            unranged.append(str(number))
        reached = max(reached, *ends)
        name, text = (
            _string(result, "name"),
            _plain(_string(result, "description") or _string(result, "text")),
        )
        if result.get("type") not in (0, "0", "text", None):
            linked.append(str(number))
            text = text or name or _string(result, "documentUuid")
        named = bool(name and text and name != text)
        rows.append(DraftRow(Span(min(ends), max(ends)), text or name, name=name if named else None))
    for key, numbers in (("unranged", unranged), ("linked", linked)):
        if numbers:
            source.note(key, table=table, rows=", ".join(numbers[:20]) + ", …" * (len(numbers) > 20))
    return rows


class _Words(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.parts: list[str] = []

    def handle_starttag(self, tag: str, attrs: object = None) -> None:
        self.parts.append("\n" if tag in _BLOCKS else " " if tag in ("td", "th") else "")

    def handle_endtag(self, tag: str) -> None:
        self.handle_starttag(tag)

    def handle_data(self, data: str) -> None:
        # Like Foundry, this finds rolls and links only within one run of text.
        data = _INLINE_ROLL.sub(lambda m: m[1] if m[2] in (None, m[1]) else f"{m[2]} ({m[1]})", data)
        self.parts.append(_LINK.sub(lambda link: link[2] or link[1], data))


def _plain(html: str) -> str:
    words = _Words()
    words.feed(
        html.replace("<![", "&lt;![")
    )  # Python's parser asserts on a marked section that it doesn't know.
    words.close()
    return "\n".join(filter(None, map(str.strip, "".join(words.parts).split("\n"))))
