"""What one pack calls things, added to each language's own words."""

from collections.abc import Iterator, Mapping
from itertools import product

from pifia.importing.suggesting.lexicon import Lexicon, Tags, inflection, lexicon
from pifia.importing.suggesting.words import spelling
from pifia_schemas.lang import LANGS, Lang
from pifia_schemas.pack import Pack, names

LONGEST_NAME = 7
"""In words."""

_OF_A_CONDITION = ("state", "enter", "inflict", "particle")
_INFLECTED_WORDS = 3


class Names:
    """A pack's conditions, attributes, damage types and tables, by the words that mean them."""

    def __init__(self, pack: Pack, tables: Mapping[str, str]) -> None:
        self.pack = pack
        self.attributes = names.attributes(pack)
        self.with_a_value = names.with_a_value(pack)
        self._tables = tables
        self._conditions = self._known_as(
            "state", {name: self._condition_names(name) for name in pack.conditions}
        )
        self._types = self._known_as("type", {name: self._labels(name) for name in names.damage_types(pack)})
        self._stats = self._known_as("stat", {name: self._labels(name) for name in self.attributes})
        self._abilities = dict(self._ability_attributes())
        self.words = {lang: self._words(lang) for lang in LANGS}

    def condition(self, usual_id: str) -> str:
        """The pack's id for a well-known condition, or the usual one if the pack lacks it."""
        return self._conditions.get(usual_id, usual_id)

    def attribute(self, ability: str, *, saving: bool) -> str | None:
        """What is added to a check of an ability, or to its save. A game with no saves uses the ability."""
        plain = self._abilities.get((ability, False))
        return self._abilities.get((ability, True), plain) if saving else plain

    @property
    def saves(self) -> list[str]:
        return [name for (_, saving), name in self._abilities.items() if saving]

    def _condition_names(self, name: str) -> list[str]:
        condition = self.pack.conditions[name]
        return [name, *(condition.name.say(lang) for lang in LANGS), condition.status or ""]

    def _labels(self, name: str) -> list[str]:
        return [name, *(self.pack.label(name, lang) for lang in LANGS)]

    @staticmethod
    def _known_as(tag: str, called: dict[str, list[str]]) -> dict[str, str]:
        """For each of the lexicon's things of this kind, the pack's own: its namesake, or else a synonym."""
        found: dict[str, str] = {}
        for name, wordings in called.items():
            for wording, lang in product(wordings, LANGS):
                usual = lexicon(lang).get(spelling(wording), {}).get(tag)
                if usual:
                    found.setdefault(usual, usual if usual in called else name)
        return found

    def _ability_attributes(self) -> Iterator[tuple[tuple[str, bool], str]]:
        for name, lang in product(self.attributes, LANGS):
            label = " ".join(spelling(self.pack.label(name, lang))).replace("saving throw", "save")
            tags = [lexicon(lang).get((word,), {}) for word in label.split()]
            rest = [each for each in tags if not each.keys() & {"save", "of", "check"}]
            if len(rest) == 1 and "ability" in rest[0]:
                yield (rest[0]["ability"], any("save" in each for each in tags)), name

    def _words(self, lang: Lang) -> Lexicon:
        found = {phrase: self._in_the_packs_ids(tags) for phrase, tags in lexicon(lang).items()}
        # A name itself comes last, so that it wins over another name's inflection.
        for phrase, tags in (*self._inflections(lang), *self._own_names(lang)):
            if 0 < len(phrase) <= LONGEST_NAME:
                found[phrase] = found.get(phrase, {}) | tags
        return found

    def _in_the_packs_ids(self, tags: Tags) -> Tags:
        own = {"type": self._types, "stat": self._stats} | dict.fromkeys(_OF_A_CONDITION, self._conditions)
        return {tag: own.get(tag, {}).get(value, value) for tag, value in tags.items()}

    def _inflections(self, lang: Lang) -> Iterator[tuple[tuple[str, ...], Tags]]:
        for name, condition in self.pack.conditions.items():
            said = spelling(condition.name.say(lang))
            if len(said) == 1 and name not in self._conditions.values():
                yield from (((form,), {"state": name}) for form in inflection.adjectives(said[0], lang))
                for form, persons in inflection.verbs(said[0], lang):
                    yield (form,), {"inflict": name} | dict.fromkeys(persons, "")

    def _own_names(self, lang: Lang) -> Iterator[tuple[tuple[str, ...], Tags]]:
        pack = self.pack
        for name, condition in pack.conditions.items():
            yield from ((spelling(text), {"state": name}) for text in (name, condition.name.say(lang)))
        for name in names.damage_types(pack):
            yield spelling(pack.label(name, lang)), {"type": name}
        for name in self.attributes:
            if name not in self.saves or len(spelling(pack.label(name, lang))) == 1:
                yield spelling(pack.label(name, lang)), {"stat": name, "attribute": name}
        titles = {name: table.name.say(lang) for name, table in pack.tables.items()} | dict(self._tables)
        for name, title in titles.items():
            yield from ((phrase, {"title": name}) for phrase in _ways_to_cite(title))


def _ways_to_cite(title: str) -> Iterator[tuple[str, ...]]:
    """A table's title with no "Table of" round it, in the singular and the plural."""
    said = list(spelling(title.partition("(")[0]))
    for end in (0, -1):
        while said and any(
            lexicon(lang).get((said[end],), {}).keys() & {"table", "of", "the"} for lang in LANGS
        ):
            del said[end]
    if len(said) > _INFLECTED_WORDS:
        yield tuple(said)
    else:
        yield from product(*(sorted(inflection.numbers(word)) for word in said))
