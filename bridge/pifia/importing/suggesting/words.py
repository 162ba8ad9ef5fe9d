"""Cutting a text into sentences of words, each of which remembers where it stood."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pifia.importing.notation.words import folded

LONGEST_SENTENCE = 120
"""In words. A longer one is left unread, which keeps the time linear in the text's length."""

_LETTER = r"(?:[^\W\d_]|[\u0300-\u036f])"
_WORD = re.compile(
    rf"""
      (?P<skipped> /r(?:oll)?\b | `dice: | </?[a-z]{{1,10}}/?> | [*_`\[\]"“”«»¡¿]
                 | (?<={_LETTER})-(?={_LETTER}) )
    | (?P<dice> (?<![\w.])\d{{0,9}}d\d{{1,9}}(?:\ ?\+\ ?\d{{1,9}}(?![\dd])|-\d{{1,9}}(?![\dd]))?(?!\w)
              | 1[-–]\d{{1,2}}(?![\dd]) )
    | (?P<times> [x×]\ ?\d(?![\d.,]\d|\w) | \d[x×](?!\w) )
    | (?P<odd> \d+(?:[.,/–-]\d+)+ | \d{{5,}} )
    | (?P<number> \d+ )
    | (?P<minus> [-−–](?=d?\d) )
    | (?P<word> ['’](?:s|re)\b | {_LETTER}{{3,30}}?(?=x\d) | {_LETTER}+(?:['’]t\b)? )
    | (?P<stop> (?<!\bvs)(?<!\bft)\.+ | \.(?=\ (?-i:[A-Z]))(?<!vs\.) | [!?;…\n] )
    | (?P<mark> [-−–—,:()+/%&=] | (?<=\d)['’] )
    """,
    re.VERBOSE | re.IGNORECASE,
)


class Word(NamedTuple):
    kind: str
    """`word`, `number`, `dice`, `times`, `minus`, `mark`, `stop`, or `odd` for a number that we can't use."""
    text: str
    """In lower case, with no accents."""
    start: int
    end: int


def words(text: str) -> Iterator[Word]:
    """The words, numbers and punctuation of a text, less its markup."""
    for found in _WORD.finditer(text):
        if found.lastgroup and found.lastgroup != "skipped":
            yield Word(found.lastgroup, folded(found[0]).replace("’", "'"), *found.span())


def spelling(text: str) -> tuple[str, ...]:
    """A name or a phrase as it is looked up."""
    return tuple(word.text for word in words(text) if word.kind != "stop")


def sentences(text: str) -> list[list[Word]]:
    """The text's sentences, without the marks that end them."""
    found: list[list[Word]] = [[]]
    for word in words(text):
        if word.kind == "stop":
            found.append([])
        else:
            found[-1].append(word)
    return [sentence for sentence in found if sentence]
