"""A text that somebody typed or pasted: a CSV, or a document with pipe tables and lists."""

import re

from pifia.importing.drafts import Draft, Line, Source
from pifia.importing.layout import documents, grids, lists
from pifia.importing.readers import delimited, pipes

# A file that is named as a CSV or a TSV is read as a list only if that finds over twice as many rows.
_NAMED_AS_DELIMITED_WEIGHT = 2
_MANY_EMPTY_ROWS = re.compile(r"(?m)^(?:[,;\t ]*+\n){20,}+")
# YAML between two lines of dashes, or TOML between two of plus signs, for a site or a notebook to read.
_FRONT_MATTER = re.compile(
    r"\s*+(---|\+\+\+) *\n\n*+(?=[^\W\d][\w -]*[:=])((?:(?:[^\W\d][\w -]*[:=].*|[ \t#\[\"'-].*|)\n){1,200}?)"
    r"(?:\1|\.\.\.) *(?=\n|$)"
)
_TITLE = re.compile(r"(?mi)^t[ií]t(?:le|ulo) *[:=] *(\S.*)")


def read_typed(text: str, source: Source) -> list[Draft]:
    """Reads a text as a CSV, or as a document with pipe tables and lists: whichever finds more rows.

    Pasted text has no name to go by. On a tie the CSV wins, since its rows also look like a numbered list's.
    """
    # A spreadsheet writes every empty row above a stray cell, which may be a million.
    text = _MANY_EMPTY_ROWS.sub(lambda rows: "\n" * rows[0].count("\n"), text)
    text, title = _without_front_matter(text)
    filled_lines = sum(1 for _ in re.finditer(".+", text))
    source.take("reading", rows=filled_lines)
    separated = delimited.read(text)
    separated.name = title
    separated_rows = separated.count_rows()
    if separated_rows and not (
        pipes.has_bars(text) and pipes.read(text, source).count_rows() > separated_rows
    ):
        weight = _NAMED_AS_DELIMITED_WEIGHT if source.is_delimited else 1
        # Counting a list's rows is slow, and can't come to more than there are lines.
        if separated_rows * weight >= filled_lines or separated_rows * weight >= lists.count_rows(text):
            return grids.read(separated, source)
    del separated  # Each reading of a large file takes many times its size.
    document = pipes.read(text, source)
    if title:
        document.lines[0] = Line(1, [title], prose=True, heading=True)
    return documents.read(document, source)


def _without_front_matter(text: str) -> tuple[str, str | None]:
    """The text with empty lines in the place of its front matter, and the title that it gave, if any."""
    found = _FRONT_MATTER.match(text)
    if not found:
        return text, None
    title = _TITLE.search(found[2])
    return "\n" * found[0].count("\n") + text[found.end() :], title[1].strip("\"' ") if title else None
