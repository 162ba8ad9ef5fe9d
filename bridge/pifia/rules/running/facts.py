"""Facts about tokens and weapons. One that is missing is a question, never a default."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from pifia.rules.case import Progress
from pifia.rules.draft import Draft
from pifia_schemas.effects import QuestionType
from pifia_schemas.events import Answer
from pifia_schemas.tokens import Token

T = TypeVar("T")


@dataclass(frozen=True)
class MissingFact:
    """A question that has no id yet. `topic` tells apart two that share a fact and a token."""

    fact: str
    token: str | None
    type: QuestionType
    text: str
    options: dict[str, str] | None = None
    topic: str = ""

    @property
    def key(self) -> str:
        return fact_key(self.fact, self.token, self.topic)


def id_of(token: Token | None) -> str | None:
    return token.id if token else None


def fact_key(fact: str, token: str | None, topic: str = "") -> str:
    return f"{fact}/{topic}/{token or ''}"


class Waiting(Exception):  # noqa: N818 (nothing is wrong: it is how a step stops short)
    def __init__(self, *missing: MissingFact) -> None:
        self.missing = missing


def together(*readers: Callable[[], T]) -> list[T]:
    """Reads several facts, so that all the missing ones are asked at once."""
    values, missing = [], list[MissingFact]()
    for read in readers:
        try:
            values.append(read())
        except Waiting as waiting:
            missing += waiting.missing
    if missing:
        raise Waiting(*missing)
    return values


@dataclass(slots=True)
class Facts:
    """Where a token is None, nobody was named in that role, and the GM is asked about "the opponent"."""

    progress: Progress
    draft: Draft

    def read(self, key: str, given: Answer | None, ask: Callable[[], MissingFact]) -> Answer:
        """A fact keeps the value that it was first read with, whatever a later snapshot says."""
        if key not in self.progress.skipped:
            if given is not None:
                self.progress.facts.setdefault(key, given)
            if key in self.progress.facts:
                return self.progress.facts[key]
        raise Waiting(ask())

    def missing(self, fact: str, token: Token | None, kind: QuestionType, topic: str = "") -> MissingFact:
        text = self.draft.say(f"ask_{fact.replace('.', '_')}", token=self.name(token))
        return MissingFact(fact, id_of(token), kind, text, topic=topic)

    def name(self, token: Token | None) -> str:
        return token.label if token else self.draft.say("the_opponent")

    def flag(self, fact: str, token: Token | None, given: bool | None, topic: str = "") -> bool:
        key = fact_key(fact, id_of(token), topic)
        return bool(self.read(key, given, lambda: self.missing(fact, token, "boolean", topic)))

    def number(self, fact: str, token: Token | None, given: int | None, topic: str = "") -> int:
        key = fact_key(fact, id_of(token), topic)
        return int(self.read(key, given, lambda: self.missing(fact, token, "integer", topic)))

    def known_hp(self, token: Token) -> int | None:
        return self.progress.hp.get(token.id, token.hp)

    def hp(self, token: Token | None) -> int:
        """The one fact that isn't kept as first read: steps, answers and newer snapshots all change it."""
        if token is None:
            return self.number("hp", None, None)
        hp = self.known_hp(token)
        if hp is None or fact_key("hp", token.id) in self.progress.skipped:
            raise Waiting(self.missing("hp", token, "integer"))
        return hp

    def attribute(self, token: Token | None, name: str, *, with_changes: bool = True) -> int:
        """Or `max_hp`. It counts the modifiers in force, and what earlier steps have done to it."""
        key = _attribute_key(token, name)
        value = int(self.read(key, _on_the_sheet(token, name), lambda: self._missing_attribute(token, name)))
        if with_changes:
            value += self.progress.changes.get(key, 0)
        return value + self.modifier(token, name)

    def modifier(self, token: Token | None, name: str) -> int:
        total = 0
        for instance in self.draft.affecting_rolls(token.id) if token else []:
            if name in instance.doses[-1].modifiers:
                self.draft.mention(instance)
                total += instance.modifiers[name]
        return total

    def note_change(self, token: Token, name: str, delta: int) -> None:
        key, before = _attribute_key(token, name), _on_the_sheet(token, name)
        if before is not None:  # A newer snapshot would have the change in it already.
            self.progress.facts.setdefault(key, before)
        self.progress.changes[key] = self.progress.changes.get(key, 0) + delta

    def _missing_attribute(self, token: Token | None, name: str) -> MissingFact:
        if name == "max_hp":
            return self.missing(name, token, "integer")
        label = self.draft.pack.label(name, self.draft.lang)
        text = self.draft.say("ask_attribute", token=self.name(token), attribute=label)
        return MissingFact(name, id_of(token), "integer", text, topic="attribute")


def _attribute_key(token: Token | None, name: str) -> str:
    return fact_key(name, id_of(token), "" if name == "max_hp" else "attribute")


def _on_the_sheet(token: Token | None, name: str) -> int | None:
    """Without any of Pifia's modifiers that the tabletop has already applied to it."""
    if token is None:
        return None
    shown = token.max_hp if name == "max_hp" else token.attributes.get(name)
    return None if shown is None else shown - (token.modifiers or {}).get(name, 0)
