"""Documents with pipe tables, Markdown or not."""

import re

from pifia.importing.drafts import Grid, Line, Source
from pifia.importing.notation.markup import from_markdown
from pifia.importing.notation.ranges import spans

# The bar in a notebook's [[page|words]] parts no cells.
_BAR = re.compile(r"(?<!\\)[|│┃║](?![^\[\]|]{1,80}\]\])")
_RULE = re.compile(r"[-:=+|\s─-╿–—]*")
_HEADING = re.compile(r"#{1,6}\s+")
_ITEM = re.compile(r"[-*+] |[0-9].*[.!?]$|(?![01]\W)[0-9]+\W.{30}")
# For a heading above a rule. More empty lines in a row than this change nothing, and are left out.
_LINES_LOOKED_BACK = 3


def has_bars(text: str) -> bool:
    """Whether it could hold a pipe table."""
    return bool(_BAR.search(text))


def read(text: str, source: Source) -> Grid:
    """Splits the rows of tables into cells, and keeps every other line whole, as prose."""
    typed = text.split("\n")
    rows = [row.strip().removeprefix("> ") for row in typed]
    ruled = any("|" in row and "--" in row and _RULE.fullmatch(row) for row in rows)
    plain = from_markdown if ruled or source.suffix in (".md", ".markdown") else str.strip
    tabular = _tabular(rows)
    lines: list[Line] = []
    for index, row in enumerate(rows):
        if index > _LINES_LOOKED_BACK and not any(rows[index - _LINES_LOOKED_BACK : index + 1]):
            continue
        if len(row) > 2 and _RULE.fullmatch(row) and row.strip("| "):
            _mark_heading(lines, level=1 if row.startswith("=") else 2)
        elif index in tabular:
            lines.append(Line(index + 1, [plain(cell.replace("\\|", "|")) for cell in _cells(row)]))
        elif not row or row.startswith("```"):
            lines.append(Line(index + 1, []))
        else:
            heading = _HEADING.match(row)
            words = row[heading.end() :].rstrip("# ") if heading else row
            indent = len(typed[index].expandtabs(4)) - len(typed[index].expandtabs(4).lstrip())
            level = heading[0].count("#") if heading else 0
            lines.append(
                Line(index + 1, [plain(words)], prose=True, heading=bool(heading), indent=indent, level=level)
            )
    return Grid(lines, " | ")


def _mark_heading(lines: list[Line], level: int) -> None:
    """Marks the line above a rule as a heading, if it is prose or a table's first row.

    Only a table's first rule counts, since some tables have one under every row.
    """
    if not lines or any(line.heading and not line.prose for line in lines[-_LINES_LOOKED_BACK:]):
        return
    starts_table = len(lines) == 1 or len(lines[-2].cells) < 2
    last = lines[-1]
    # A rule right under a list's last item only ends the list.
    if last.prose and not last.heading and not _ITEM.match(last.cell(0)):
        last.heading, last.level = True, level
    elif not last.prose and starts_table:
        last.heading = True


def _tabular(rows: list[str]) -> set[int]:
    """The indexes of the tables' rows. A sentence or footer may have a bar too, but its neighbours don't."""
    filled = [index for index, row in enumerate(rows) if row]
    barred = {index for index in filled if _BAR.search(rows[index]) and not _HEADING.match(rows[index])}
    return {
        index
        for place, index in enumerate(filled)
        if index in barred
        if _BAR.match(rows[index])
        or spans(_cells(rows[index])[0])
        or any(
            other in barred or _RULE.fullmatch(rows[other])
            for other in filled[max(0, place - 1) : place + 2]
            if other != index
        )
    }


def _cells(row: str) -> list[str]:
    cells = _BAR.split(row)
    # The bars at either end of a row are optional, and enclose no cell.
    start = 0 if cells[0] else 1
    return cells[start:] if cells[-1] else cells[start:-1]
