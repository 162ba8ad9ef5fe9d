"""LibreOffice's format, in which a row or a cell may say how many times it repeats."""

import re
from collections.abc import Iterator

from pifia.importing.drafts import Source
from pifia.importing.readers.archive import Archive, Event
from pifia.importing.readers.spreadsheets.sheet import Sheet, number_text

CONTENT = "content.xml"

_CELLS = ("table-cell", "covered-table-cell")
_DURATION = re.compile(r"PT([0-9]+)H([0-9]+)M([0-9]+)[.0-9]*S")
_LONGEST_SPACE = 100


def sheets(archive: Archive, source: Source) -> Iterator[Sheet]:
    events = archive.events(CONTENT)
    for kind, tag, attributes in events:
        if (kind, tag) == ("start", "table") and "table:name" in attributes:
            yield _filled(Sheet(attributes["table:name"], source), events)


def _filled(sheet: Sheet, events: Iterator[Event]) -> Sheet:
    rows = columns = range(0)
    for kind, tag, attributes in events:
        if (kind, tag) == ("end", "table"):
            break
        if (kind, tag) == ("start", "table-row"):
            rows, columns = _following(rows, attributes.get("table:number-rows-repeated")), range(0)
        elif kind == "start" and tag in _CELLS:
            columns = _following(columns, attributes.get("table:number-columns-repeated"))
            text = _shown(attributes, _paragraphs(events))
            if text:
                for row in rows:
                    for column in columns:
                        sheet.put(row, column, text)
                height = int(attributes.get("table:number-rows-spanned", 1))
                sheet.merge(rows.stop - 1, rows.stop - 2 + height, columns.start)
    return sheet


def _following(previous: range, repeats: str | None) -> range:
    return range(previous.stop, previous.stop + max(int(repeats or 1), 1))


def _shown(cell: dict[str, str], paragraphs: str) -> str:
    if "office:value" in cell:
        return number_text(float(cell["office:value"]))
    if "office:date-value" in cell:
        return cell["office:date-value"].replace("T", " ").removesuffix(" 00:00:00")
    if "office:boolean-value" in cell:
        return cell["office:boolean-value"].capitalize()
    duration = _DURATION.fullmatch(cell.get("office:time-value", ""))
    if duration:
        return ":".join(part.zfill(2) for part in duration.groups())
    return cell.get("office:string-value", paragraphs).strip()


def _paragraphs(events: Iterator[Event]) -> str:
    """Reads to the end of a cell. Only its own paragraphs count, not those of a comment or a drawing."""
    parts = []
    depth, in_paragraph = 0, False
    for kind, name, attributes in events:
        if kind == "end":
            depth -= 1
            if depth < 0:
                break
            in_paragraph = in_paragraph and depth > 0
        elif kind == "start":
            depth += 1
            if depth == 1 and name in ("p", "h"):
                in_paragraph = True
                parts.append("\n")
            elif in_paragraph and name == "s":
                parts.append(" " * min(int(attributes.get("text:c", 1)), _LONGEST_SPACE))
            elif in_paragraph:
                parts.append({"tab": "\t", "line-break": "\n"}.get(name, ""))
        elif in_paragraph:
            parts.append(name)
    return "".join(parts)
