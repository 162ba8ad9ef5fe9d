"""Undoing what a printed page does to a row's text: wrapped lines, page numbers and repeated headings."""

import re
from collections.abc import Iterator

from pifia.importing.drafts import Line, Source
from pifia.importing.layout import openings
from pifia.importing.notation.words import folded

_LIGATURES = str.maketrans({"ﬀ": "ff", "ﬁ": "fi", "ﬂ": "fl", "ﬃ": "ffi", "ﬄ": "ffl"})
_PAGE_NUMBER = re.compile(r"(?:- ?)?(?:(?:page|pagina|pag|p)\.? ?)?[0-9]{1,4}(?: ?(?:of|de|/) ?[0-9]+| ?-)?")
_RUNNING_HEAD = re.compile(r"[0-9]{1,4}\W+[^\W\d]{4}.*[^.]|[^\W\d]{4}.*\s[0-9]{1,4}")
_BARE_HEADER = re.compile(r"[0-9]?d(?:[0-9]+|%) (?:result(?:ado)?|effect|efecto)s?")
_CONTINUED = re.compile(r"\W{0,3}\bcont(?:inued|inuacion|inua|'?d)?\W*$")
# A page break leaves a few short lines. Two signs of one further apart have a row's text between them.
_MOST_LINES_APART = 5
_LONGEST_PAGE_LINE = 100


def without_page_breaks(wrapped: list[Line], repeated: set[str], source: Source) -> Iterator[str]:
    """The texts of a row's wrapped lines, without what a page break put among them.

    `repeated` has the table's title and headings, folded, which a new page may print again.
    """
    marks = [index for index, line in enumerate(wrapped) if _is_from_page_break(line.cell(0), repeated)]
    skipped = set(marks)
    if marks and marks[-1] - marks[0] <= _MOST_LINES_APART:
        skipped.update(range(marks[0], marks[-1]))  # Such as a chapter's name, under the page's number.
    for index, line in enumerate(wrapped):
        if index in skipped:
            source.note_skipped("page_break", line)
            continue
        if openings.readings(line.cell(0)):
            source.note("joined", line.number)
        yield line.cell(0)


def _is_from_page_break(text: str, repeated: set[str]) -> bool:
    if len(text) > _LONGEST_PAGE_LINE:
        return False
    words = folded(text)
    uncontinued = _CONTINUED.sub("", words)
    return bool(
        _PAGE_NUMBER.fullmatch(words)
        or uncontinued in repeated
        or (uncontinued != words and words.endswith(")"))
        or _BARE_HEADER.fullmatch(words)
        or (text.isupper() and _RUNNING_HEAD.fullmatch(text))
    )


def unwrapped(parts: list[str]) -> str:
    """The lines as one. A word broken over two keeps its hyphen, which may be its own, as in half-turn."""
    text = "\n".join(filter(None, parts)).translate(_LIGATURES).replace("\N{SOFT HYPHEN}\n", "")
    return re.sub(r"(?<=\w-)\n(?=\w)", "", text).replace("\n", " ")
