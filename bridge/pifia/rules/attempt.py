"""One attempt to finish a case: steps that have their facts run, and the others raise questions."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar
from zlib import crc32

from pifia.rules.draft import Draft, check_total
from pifia.rules.state import Case
from pifia_schemas.dice import parse
from pifia_schemas.effects import Question, QuestionType, Roll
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


def fact_key(fact: str, token: str | None, topic: str = "") -> str:
    return f"{fact}/{topic}/{token or ''}"


class Waiting(Exception):  # noqa: N818 (nothing is wrong: it is how a step stops short)
    def __init__(self, *needs: MissingFact) -> None:
        self.needs = needs


def together(*readers: Callable[[], T]) -> list[T]:
    """Reads several facts, so that all the missing ones are asked at once."""
    values, needs = [], list[MissingFact]()
    for read in readers:
        try:
            values.append(read())
        except Waiting as waiting:
            needs += waiting.needs
    if needs:
        raise Waiting(*needs)
    return values


class Attempt:
    def __init__(self, case: Case, draft: Draft) -> None:
        self.case = case
        self.draft = draft
        self.pack = case.pack
        self._needs: dict[str, MissingFact] = {}
        # A total is checked as it arrives, even if the step that uses it has to wait for an answer.
        for name, total in draft.event.rolls.items():
            if name in case.dice:
                check_total(name, parse(case.dice[name]), total)
            if name in case.dice or name == "damage":
                case.totals.setdefault(name, total)

    # Steps

    def once(self, step: str, run: Callable[[], object]) -> Waiting | None:
        """Runs a step unless it has run. It must read all its facts before it rolls or emits."""
        if step in self.case.done:
            return None
        try:
            run()
        except Waiting as waiting:
            if not any(need.key in self.case.skipped for need in waiting.needs):
                self._needs.update((need.key, need) for need in waiting.needs)
            return waiting
        self.case.done.append(step)
        return None

    def close(self) -> None:
        """Asks what is newly needed, and withdraws what no step waits on any more."""
        case, draft = self.case, self.draft
        if self._needs or draft.parent:
            draft.changes.case = case
        for key in [key for key in case.questions if key not in self._needs]:
            draft.withdrawn.append(case.questions.pop(key).id)
        for key, need in self._needs.items():
            if key not in case.questions:
                case.questions[key] = _question(need, draft)
                draft.questions.append(case.questions[key])
        case.visibility = draft.visibility

    # Facts

    def fact(self, key: str, given: Answer | None, ask: Callable[[], MissingFact]) -> Answer:
        """A fact keeps the value that it was first read with, whatever a later snapshot says."""
        if key not in self.case.skipped:
            if given is not None:
                self.case.facts.setdefault(key, given)
            if key in self.case.facts:
                return self.case.facts[key]
        raise Waiting(ask())

    def need(self, fact: str, token: Token | None, kind: QuestionType) -> MissingFact:
        name = token.label if token else self.draft.say("the_opponent")
        text = self.draft.say(f"ask_{fact.replace('.', '_')}", token=name)
        return MissingFact(fact, token.id if token else None, kind, text)

    def flag(self, fact: str, token: Token | None, given: bool | None) -> bool:
        key = fact_key(fact, token.id if token else None)
        return bool(self.fact(key, given, lambda: self.need(fact, token, "boolean")))

    def number(self, fact: str, token: Token, given: int | None) -> int:
        return int(self.fact(fact_key(fact, token.id), given, lambda: self.need(fact, token, "integer")))

    def attribute(self, token: Token, name: str) -> int:
        def ask() -> MissingFact:
            label = self.pack.label(name, self.draft.lang)
            text = self.draft.say("ask_attribute", token=token.label, attribute=label)
            return MissingFact(name, token.id, "integer", text, topic="attribute")

        return int(self.fact(fact_key(name, token.id, "attribute"), token.attributes.get(name), ask))

    def hp(self, token: Token) -> int:
        """The one fact that changes: an answer or a newer snapshot updates the token itself."""
        if token.hp is None or fact_key("hp", token.id) in self.case.skipped:
            raise Waiting(self.need("hp", token, "integer"))
        return token.hp

    @property
    def damage_skipped(self) -> bool:
        return fact_key("damage", self.case.actor) in self.case.skipped

    def know_damage(self) -> None:
        """Waits unless `damage` can be had."""
        actor = self.case.tokens[self.case.actor]
        known = "damage" in self.case.totals or self.case.weapon.damage
        if not known or self.damage_skipped:
            raise Waiting(self.need("damage", actor, "integer"))

    # Dice

    def damage(self) -> int:
        """The hit's ordinary damage."""
        self.know_damage()
        case = self.case
        if case.weapon.damage:
            return max(0, self.roll("damage", case.weapon.damage))
        if "damage" not in case.reported:
            case.reported.append("damage")
            self.draft.rolls.append(Roll(name="damage", formula=None, dice=None, total=case.totals["damage"]))
        return max(0, case.totals["damage"])

    def roll(self, name: str, formula: str) -> int:
        """Each named roll is made, and reported, once for the whole case."""
        case, dice = self.case, parse(formula)
        if not dice.pools and name != "damage":
            return dice.modifier
        name = roll_name(case.dice, name, formula)
        if name not in case.reported:
            case.reported.append(name)
            case.totals[name] = self.draft.throw(name, dice, case.totals.get(name))
        return case.totals[name]

    # Effects

    def hurt(self, token: Token, amount: int, *, ordinary: bool = True) -> None:
        left = self.draft.hurt(token, amount, ordinary=ordinary)
        self.case.tokens[token.id] = token.model_copy(update={"hp": left})


def roll_name(dice: dict[str, str], name: str, formula: str) -> str:
    """Rolls that share a name but not a formula are numbered: `turns`, `turns_2`."""
    numbered, count = name, 1
    while dice.get(numbered, formula) != formula:
        count += 1
        numbered = f"{name}_{count}"
    return numbered


def _question(need: MissingFact, draft: Draft) -> Question:
    # Clients name an answer, and its receipt, after the question. A fresh journal counts from 1 again.
    salt = crc32(draft.event.event_id.encode())
    options = need.options
    return Question(
        id=f"q{draft.seq}.{len(draft.questions) + 1}.{salt:08x}",
        fact=need.fact,
        token=need.token,
        type=need.type,
        options=None if options is None else list(options),
        labels=None if options is None else list(options.values()),
        text=need.text,
        context=draft.context,
    )
