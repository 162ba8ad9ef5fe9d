"""What the words of a sentence depend on: the pack, the language, and the section that it stands in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from functools import cached_property

from pifia.importing.notation.words import folded
from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack, names, places, released
from pifia_schemas.pack.guards import ROLES, OpenFact, read_entry
from pifia_schemas.sentences import Section

LABELLED = ("attribute", "modifier", "roll", "type", "item", "word")
"""The vocabularies in which a new name needs only a label."""
DEFINED_IN: dict[str, Section] = {"condition": "conditions", "question": "questions", "detail": "lists"}
"""Those in which it needs a part of its own."""

_LONGEST_ID = 60


@dataclass(frozen=True)
class Scope:
    pack: Pack
    lang: Lang
    section: Section

    def say(self, *keys: str, **args: object) -> str:
        """The first of these entries that there is. A section may have its own wording of each."""
        entries = catalogue("sentences")
        key = next(key for given in keys for key in (f"{given}-in-{self.section}", given) if key in entries)
        return say(self.lang, f"sentences.{key}", **args)

    def label(self, name: str) -> str:
        return self.pack.label(name, self.lang)

    @cached_property
    def vocabularies(self) -> dict[str, dict[str, str]]:
        """The names that a blank can be filled with, and what each is called."""
        pack, lang = self.pack, self.lang
        attributes = self._labelled(names.attributes(pack))
        questions = {name: pack.question(name) for name in (*pack.questions, *self._implied_questions)}
        return {
            "attribute": attributes,
            "modifier": attributes | {"max_hp": say(lang, "describe.label_max_hp")},
            "roll": self._labelled(names.roll_kinds(pack)) | attributes,
            "type": self._labelled([*names.damage_types(pack), *names.named_by_steps(pack, "type")]),
            "item": {"weapon": self.say("option-weapon")}
            | self._labelled(
                n for n in names.named_by_steps(pack, "item") if n in pack.labels or n != "weapon"
            ),
            "word": self._labelled(option for listed in pack.lists.values() for option in listed.options),
            "condition": {name: condition.name.say(lang) for name, condition in pack.conditions.items()},
            "table": {name: table.name.say(lang) for name, table in pack.tables.items()},
            "question": {name: question.yes.say(lang) for name, question in questions.items() if question},
            "detail": self._labelled(pack.lists) | {role: self.say(f"option-{role}") for role in ROLES},
        }

    @cached_property
    def facts(self) -> list[object]:
        """All that the pack's guards test."""
        return [read_entry(entry) for _, entry, _ in places.entries(self.pack)]

    def tags(self, of_weapons: bool) -> list[str]:
        found = (fact for fact in self.facts if isinstance(fact, OpenFact) and fact.kind == "tag")
        return sorted({fact.name for fact in found if (fact.holder == "weapon") == of_weapons})

    @property
    def _implied_questions(self) -> list[str]:
        return [released.FIRST_AID] if released.FIRST_AID in self.facts else []

    def _labelled(self, found: Iterable[str]) -> dict[str, str]:
        return {name: self.label(name) for name in found}


def fresh_id(words: str, taken: Collection[str]) -> str:
    """An id made from a name. It has no dash, so that a formula can refer to it."""
    stem = "_".join(re.findall("[a-z0-9]+", folded(words)))[:_LONGEST_ID].strip("_") or "own"
    candidate, count = stem, 1
    while candidate in taken:
        count += 1
        candidate = f"{stem}_{count}"
    return candidate
