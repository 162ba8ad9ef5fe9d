"""Words with their tags. The grammar then joins runs of them into single terms that have a meaning."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pifia.importing.suggesting.lexicon import Lexicon, Tags
from pifia.importing.suggesting.meanings import Meaning
from pifia.importing.suggesting.names import LONGEST_NAME
from pifia.importing.suggesting.words import Word
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import expression
from pifia_schemas.lang import Lang

_MARKS: dict[str, Tags] = {
    ",": {"comma": ""},
    ":": {"colon": ""},
    "-": {"colon": ""},
    "(": {"open": ""},
    ")": {"close": ""},
    "+": {"plus": ""},
    "&": {"and": ""},
    "/": {"slash": ""},
    "%": {"percent": ""},
    "=": {"equals": ""},
    "'": {"cell": "5"},
}
_GERUND = {"en": re.compile(".{2,}ing"), "es": re.compile(".+(?:ando|[iy]endo)")}
_ADVERB = {"en": re.compile(".{4,}ly"), "es": re.compile(".{3,}mente")}
_WITH_A_PRONOUN = re.compile("(.+(?:ndo|[aei]r))(te|se|l[eo]s?|la)")


@dataclass(frozen=True)
class Term:
    tags: Tags
    start: int
    end: int
    meaning: Meaning | None = None

    def has(self, *tags: str) -> bool:
        """Whether it has any of these."""
        return any(tag in self.tags for tag in tags)


def tagged(sentence: Sequence[Word], known: Lexicon, lang: Lang) -> list[Term]:
    """Takes the longest phrase that is known at each place. A word that isn't known has no tags."""
    words = list(_pronouns_apart(sentence, known)) if lang == "es" else sentence
    texts = tuple(word.text for word in words)
    terms, at = [], 0
    while at < len(words):
        longest = min(LONGEST_NAME, len(words) - at)
        size = next((n for n in range(longest, 1, -1) if texts[at : at + n] in known), 1)
        tags = known.get(texts[at : at + size], {}) | (_by_shape(words[at]) if size == 1 else {})
        if _GERUND[lang].fullmatch(texts[at]):
            tags["gerund"] = ""
        if not tags and _ADVERB[lang].fullmatch(texts[at]):
            tags["filler"] = ""
        if "number" in tags:
            tags["count"] = tags["number"]
        terms.append(Term(tags, words[at].start, words[at + size - 1].end))
        at += size
    return terms


def _by_shape(word: Word) -> Tags:
    """The tags of what isn't spelt with letters. A `count` is a number or dice."""
    match word.kind:
        case "number":
            return {"number": str(int(word.text))}
        case "times":
            times = str(int(word.text.strip("x× ")))
            return {"times": times} if times != "0" else {}
        case "dice":
            try:
                return {"count": expression(re.sub("^1-", "1d", word.text)).text, "thrown": ""}
            except InvalidError:
                return {}
        case "minus":
            return {"minus": ""}
    return _MARKS.get(word.text, {})


def _pronouns_apart(sentence: Sequence[Word], known: Lexicon) -> Iterator[Word]:
    """Spanish joins pronouns to its verbs: "dejándote" is "dejando" and "te"."""
    for word in sentence:
        parts = _WITH_A_PRONOUN.fullmatch(word.text)
        starts_a_phrase = parts and any((parts[1], *rest) in known for rest in ((), (parts[2],)))
        if parts and (word.text,) not in known and (parts[1].endswith(("ndo", "ntar")) or starts_a_phrase):
            cut = word.end - len(parts[2])
            yield Word("word", parts[1], word.start, cut)
            yield Word("word", "lo" if parts[2] == "la" else parts[2], cut, word.end)
        else:
            yield word
