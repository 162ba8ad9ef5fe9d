"""The words of each language, as data. Both share their tags, so one grammar reads the two."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path

from pifia.importing.suggesting.lexicon.inflection import Form, conjugated
from pifia.importing.suggesting.words import spelling
from pifia_schemas.lang import LANGS, Lang

Tags = dict[str, str]
"""What a word can be, and for some tags which one, as in `{"unit": "hour"}`."""
Lexicon = dict[tuple[str, ...], Tags]

_CHOICE = re.compile(r"\(([^()]*)\)")


@cache
def lexicon(lang: Lang) -> Lexicon:
    """Every form of every word and set phrase of a language. It is shared, so copy it to change it."""
    found: Lexicon = {}
    for tag, listed in tomllib.loads(Path(__file__).with_name(f"{lang}.toml").read_text("utf-8")).items():
        for value, entries in listed.items() if isinstance(listed, dict) else [("", listed)]:
            for entry in entries.split(","):
                for form, persons in _forms(entry.strip(), lang):
                    found.setdefault(spelling(form), {}).update({tag: value}, **dict.fromkeys(persons, ""))
    return found


def language_of(texts: Iterable[str]) -> Lang:
    """The language whose commonest words these texts use more, or else the one that knows more of them."""
    said = [(word,) for text in texts for word in spelling(text)]

    def score(lang: Lang) -> int:
        known = lexicon(lang)
        return sum(3 if "common" in known[word] else 1 for word in said if word in known)

    return max(reversed(LANGS), key=score)


def _forms(entry: str, lang: Lang) -> Iterator[Form]:
    choice = _CHOICE.search(entry)
    verb = re.search(r"([\w/]+)\*", entry)
    if choice:
        for option in choice[1].split("|"):
            yield from _forms(entry[: choice.start()] + option + entry[choice.end() :], lang)
    elif verb:
        for form, persons in conjugated(verb[1], lang):
            yield entry[: verb.start()] + form + entry[verb.end() :], persons
    else:
        yield entry, ()
