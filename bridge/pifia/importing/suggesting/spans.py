"""Which characters a proposal came from, and which none did."""

import re
from collections.abc import Iterable
from typing import Literal

from pifia.importing.suggesting.proposals import Span
from pifia.importing.suggesting.terms import Term

Part = Literal["name", "text"]

_GLUE = (
    "and",
    "or",
    "comma",
    "colon",
    "open",
    "close",
    "plus",
    "on_failure",
    "on_success",
    "to_avoid",
    "negates",
    "otherwise",
    "unless",
    "filler",
    "creature",
    "be",
    "undergo",
    "to",
    "a",
    "it_lasts",
)
_BETWEEN_WORDS = re.compile(r"[\s*_,:()\[\]]*")
_WORDS = re.compile(r"[-+−]?\w(?:.*[\w%])?", re.DOTALL)


def covered(terms: Iterable[Term], part: Part, text: str) -> list[Span]:
    """The terms' characters in order, with neighbours joined."""
    spans: list[Span] = []
    for start, end in sorted((term.start, term.end) for term in terms):
        if spans and (start <= spans[-1].end or _BETWEEN_WORDS.fullmatch(text, spans[-1].end, start)):
            spans[-1] = spans[-1]._replace(end=max(end, spans[-1].end))
        else:
            spans.append(Span(part, start, end))
    return spans


def left_over(read: list[Term], terms: list[Term], part: Part, text: str) -> list[Span]:
    """The stretches of words outside the terms that were `read`, less any that only join those."""
    spans, start = [], 0
    for span in [*covered(read, part, text), Span(part, len(text), len(text))]:
        words = _WORDS.search(text, start, span.start)
        between = [term for term in terms if start <= term.start < span.start]
        if words and not (read and between and all(term.has(*_GLUE) for term in between)):
            spans.append(Span(part, *words.span()))
        start = span.end
    return spans
