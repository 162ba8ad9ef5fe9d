"""Documents with pipe tables, Markdown or not."""

import re
from functools import cache

from markdown_it import MarkdownIt

from pifia.importing.drafts import Grid, Line, Source

_BAR = re.compile(r"(?<!\\)[|│┃║]")
_RULE = re.compile(r"[-:=+|\s─-╿–—]*")
_HEADING = re.compile(r"#{1,6}\s+")
_MARKUP = re.compile(r"[*_`\\&\[<]")
_LONGEST_MARKED_UP = 5000


def split(text: str, source: Source) -> Grid:
    rows = [row.strip() for row in text.split("\n")]
    ruled = any("|" in row and "--" in row and _RULE.fullmatch(row) for row in rows)
    plain = _from_markdown if ruled or source.suffix in (".md", ".markdown") else str.strip
    lines: list[Line] = []
    for number, row in enumerate(rows, 1):
        row = row.removeprefix("> ")
        if len(row) > 2 and _RULE.fullmatch(row) and row.strip("| "):
            # Only a first rule marks a header: some tables have one under every row.
            if lines and not any(line.heading and not line.prose for line in lines[-3:]):
                lines[-1].heading |= lines[-1].prose or len(lines) == 1 or len(lines[-2].cells) < 2
        elif _BAR.search(row) and not _HEADING.match(row):
            cells = _BAR.split(row)
            cells = cells[not cells[0] : len(cells) - (not cells[-1])]
            lines.append(Line(number, [plain(cell.replace("\\|", "|")) for cell in cells]))
        elif not row or row.startswith("```"):
            lines.append(Line(number, []))
        else:
            heading = _HEADING.match(row)
            words = row[heading.end() :].rstrip("# ") if heading else re.sub(r"^[-*+•]\s+", "• ", row)
            lines.append(Line(number, [plain(words)], prose=True, heading=bool(heading)))
    return Grid(lines, " | ")


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _from_markdown(text: str) -> str:
    """The words as a reader would see them. HTML other than a line break stays as it was typed."""
    if not _MARKUP.search(text) or len(text) > _LONGEST_MARKED_UP:
        return text.strip()
    # In 1d4*2 the star multiplies, whatever Markdown makes of it.
    guarded = re.sub(r"(?<=[\w)])\*(?=[\w(])", r"\\*", text)
    (inline,) = _markdown().parseInline(guarded)
    words = "".join(token.content for token in inline.children or [])
    return "\n".join(part.strip() for part in re.split(r"<br ?/?>", words, flags=re.IGNORECASE)).strip()
