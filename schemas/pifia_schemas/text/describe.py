"""A pack's mechanics in words, for tables that people read."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby
from typing import assert_never

from pifia_schemas.dice import parse
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.combat import Condition
from pifia_schemas.pack.steps import (
    FACTS,
    ChangeAttribute,
    Damage,
    DropTo,
    Guarded,
    Halve,
    Inflict,
    Kill,
    LoseItem,
    Step,
)
from pifia_schemas.pack.tables import Check, Row, Table


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def listed(lang: Lang, words: Iterable[str], joiner: str = "and") -> str:
    *most, last = words
    return say(lang, f"describe.{joiner}", most=", ".join(most), last=last) if most else last


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(lang: Lang, unit: str, amount: int | str) -> str:
    """Such as `1 turn` or `1d3 turns`."""
    return say(lang, f"describe.{unit}", count=1 if amount == "1" else amount)


def condition_rules(condition: Condition, lang: Lang) -> str:
    sentences = []
    if blocked := [say(lang, f"describe.to_{ability}") for ability in condition.blocks]:
        sentences.append(say(lang, "describe.cannot", what=listed(lang, blocked, "nor")))
    if recovery := condition.recovery:
        sentences.append(say(lang, "describe.recovery", roll=recovery.roll, at_least=recovery.at_least))
    if condition.note:
        sentences.append(condition.note.say(lang))
    return " ".join(sentences)


@dataclass(frozen=True)
class Describer:
    pack: Pack
    table: Table
    lang: Lang

    def mechanics(self, row: Row) -> str:
        """What the row does, with any row that it redirects to spelled out."""
        own = self._steps(row)
        if not row.see:
            return own
        others = [self.table.rows[key] for key in self.table.keys_for(row.see.row)]
        instead = " ".join(f"{other.text.say(self.lang)} {self._steps(other)}".strip() for other in others)
        see = self._guarded(row.see, row, self._say("see", row=row.see.row))
        always = not (row.see.any_of or row.see.unless)
        return f"{'' if always else own} {sentence(see)[:-1]}: {instead}".strip()

    def _say(self, key: str, **args: object) -> str:
        return say(self.lang, f"describe.{key}", **args)

    def _label(self, name: str) -> str:
        return self.pack.label(name, self.lang)

    def _steps(self, row: Row) -> str:
        implied = self.pack.settings.implied_damage
        steps = [step for step in row.steps if implied or not (isinstance(step, Damage) and step.implied)]
        sentences: list[str] = []
        last_if: list[str] = []
        for _, alike in groupby(steps, key=lambda step: (step.who, step.any_of, step.unless)):
            group = list(alike)
            who = self._say(group[0].who or self.table.who)
            clause = f"{who} {listed(self.lang, map(self._step, group))}"
            guard = group[0]
            if last_if and (guard.any_of, guard.unless) == ([], last_if):
                sentences.append(sentence(self._say("otherwise", clause=clause)))
            else:
                sentences.append(sentence(self._guarded(guard, row, clause)))
            last_if = [] if guard.unless else guard.any_of
        return " ".join(sentences)

    def _guarded(self, guard: Guarded, row: Row, clause: str) -> str:
        for key, facts in (("if", guard.any_of), ("unless", guard.unless)):
            if facts:
                either = listed(self.lang, (self.fact(fact, row.check) for fact in facts), "or")
                clause = self._say(key, facts=either, clause=clause)
        return clause

    def fact(self, fact: str, check: Check | None) -> str:
        if fact == "check_failed":
            if check is None:
                return self._say("the_check_fails")
            attribute = self._label(check.attribute)
            return self._say(fact, dice=self.pack.settings.check, attribute=attribute, n=check.at_least)
        if fact in FACTS:
            return self._say(fact.replace(".", "_"))
        if fact in self.pack.questions:
            return self.pack.questions[fact].yes.say(self.lang)
        role, _, tag = fact.partition("tag.")
        return self._say("tagged", who=self._say(role.rstrip(".") or "subject"), tag=tag)

    def _step(self, step: Step) -> str:
        match step:
            case Damage():
                hit = self._say("damage_times", count=step.times) if step.times else None
                extra = step.plus if hit else self._say("damage_own", dice=step.plus or 0)
                return self._say("takes", what=" + ".join(part for part in (hit, extra) if part))
            case Halve():
                half = self.pack.settings.half
                return self._say(f"half_{half.of}") + (self._say("at_least") if half.at_least_damage else "")
            case DropTo():
                return self._say(f"drop_{step.already_there}", percent=step.percent_of_max)
            case Kill():
                return self._say("kill")
            case Inflict():
                return self._inflict(step)
            case ChangeAttribute():
                return self._say("attribute", change=f"{self._label(step.name)} {signed(step.add)}")
            case LoseItem():
                how = self._say(f"item_{step.change}", item=self._label(step.name))
                return f"{how} ({counted(self.lang, 'cells', step.cells)})" if step.cells else how
            case _:
                assert_never(step)

    def _inflict(self, step: Inflict) -> str:
        notes = [counted(self.lang, "turns", parse(step.turns).text)] if step.turns else []
        if picked := self.pack.lists.get(step.detail or ""):
            options = listed(self.lang, map(self._label, picked.options), "or")
            notes.append(f"1d{len(picked.options)}: {options}" if picked.picked_by == "dice" else options)
        notes += [f"{self._label(name)} {signed(add)}" for name, add in step.attributes.items()]
        gets = self._say("gets", condition=self.pack.conditions[step.name].name)
        return f"{gets} ({'; '.join(notes)})" if notes else gets
