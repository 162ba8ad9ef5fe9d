"""What a verb can do: the rules' side of `pifia_schemas.pack.verbs.stage`."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from pifia.rules import conditions
from pifia.rules.instances import Dose
from pifia.rules.running.attempt import NO_WEAPON
from pifia.rules.running.facts import MissingFact, id_of, together
from pifia.rules.running.view import View
from pifia_schemas.base import ItemChange, within_limits
from pifia_schemas.effects import DeathEffect, ItemEffect
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import LANGS
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.base import Rolled, Verb
from pifia_schemas.pack.verbs.stage import Keep, Part, Terms
from pifia_schemas.text.phrases import counted
from pifia_schemas.unchecked import unchecked

MAX_DEPTH = 20
"""Of tables, and of conditions' steps, one inside another."""
MAX_TABLES = 200
"""In one case. Twenty deep, "roll twice" could otherwise be a million tables."""


class Stage(View):
    _formulas: dict[str, Rolled]

    def play(self, step: Verb) -> None:
        self._formulas = step.formulas(self.settings)
        if step.has_subject:
            self.subject()
        self.gather(*self._formulas.items())
        step.run(self)

    # Reading

    def roll(self, key: str) -> int:
        return self.total(key, self._formulas[key])

    def roll_twice(self, key: str, keep: Keep) -> int:
        rolled = self._formulas[key]
        dice = self.filled(formula(rolled.formula), self.key(key, rolled))
        if not dice.dice:
            return self.roll(key)
        return self.rolls.twice(self.key(key, rolled), rolled.name, dice, self.roller, keep)

    def hp(self) -> int:
        return self.facts.hp(self.subject())

    def max_hp(self) -> int:
        return max(0, self.facts.attribute(self.subject(), "max_hp"))

    def hp_and_max(self) -> tuple[int, int]:
        hp, max_hp = together(self.hp, self.max_hp)
        return hp, max_hp

    def missing_hp(self) -> int:
        hp, limit = together(self.hp, self._where_healing_stops)
        return limit - hp

    def _where_healing_stops(self) -> int:
        """Temporary hit points count in `hp`, but lie on top of the maximum."""
        return self.max_hp() + (self.subject().temp_hp or 0)

    def advantage(self, roll: str) -> int:
        borne = self.draft.affecting_rolls(self.subject().id)
        better = [instance for instance in borne if roll in instance.rule.advantage]
        worse = [instance for instance in borne if roll in instance.rule.disadvantage]
        for instance in (*better, *worse):
            self.draft.mention(instance)
        return bool(better) - bool(worse)

    def detail(self, source: str) -> tuple[str | None, Wording | None]:
        listed, token = self.pack.lists.get(source), self.subject()
        if listed is None:
            other = self.find(source) if source in ("attacker", "target") else None
            return (other.id, Wording(es=other.label)) if other else (None, None)
        if listed.picked_by == "dice":
            picked = listed.options[self.total("detail", Rolled(source, listed.die, shared=True)) - 1]
        else:
            labels = {option: self.pack.label(option, self.draft.lang) for option in listed.options}
            text = self.draft.say("ask_choice", token=token.label)
            missing = MissingFact(source, token.id, "choice", text, labels, self.frame.scope)
            picked = str(self.facts.read(missing.key, None, lambda: missing))
        return picked, self.wording(picked)

    def wording(self, name: str) -> Wording:
        return Wording(**{lang: self.pack.label(name, lang) for lang in LANGS})

    # Hit points

    def hurt(self, parts: Sequence[Part], *, ordinary: bool) -> None:
        token, dealt = self.subject(), [part for part in parts if part.amount > 0]
        if dealt:
            change = self.draft.hp_change(token, self.facts.known_hp(token))
            # What a condition deals on a later turn never stands in for the game's own damage roll.
            change.hurt(dealt, ordinary=ordinary and self.frame.instance is None)
            self.progress.hp[token.id] = change.after

    def heal(self, amount: int, *, excess: int) -> None:
        token = self.subject()
        if amount > 0 and token.id not in self.attempt.dead:
            change = self.draft.hp_change(token, self.hp())
            change.heal(amount, self._where_healing_stops(), excess)
            self.progress.hp[token.id] = change.after

    def kill(self) -> None:
        token = self.subject()
        self.hurt([Part(self.facts.known_hp(token) or 0)], ordinary=True)
        self.draft.effects.append(DeathEffect(**self.draft.about(token.id, token.label, "death")))
        self.progress.killed.add(self.place)

    # Conditions

    def put_on(self, condition: str, terms: Terms) -> None:
        token, rule = self.subject(), self.pack.conditions.get(condition)
        if rule is None:
            self.draft.warn("no_longer_in_pack", name=condition)
            return
        if borne := conditions.merge_target(self.draft, token.id, condition, rule):
            rule = borne.rule
        instance = conditions.put_on(self.draft, token, condition, rule, self._dose(rule, terms))
        self.progress.inflicted[self.place] = instance.id
        for name, delta in terms.attributes.items():
            self.change_attribute(name, delta)

    def _dose(self, rule: Condition, terms: Terms) -> Dose:
        draft, frame, bearer = self.draft, self.frame, self.subject()
        modifiers = self._modifiers(rule, terms) if rule.modifiers else {}
        counter = self.find(terms.counted_by) if terms.counted_by and terms.turns else None
        if counter and counter.id == bearer.id:
            counter = None
        has_steps = bool(rule.hooks() or rule.removal_hurts or rule.recovery)
        cause = self.find("attacker") if has_steps else None
        return unchecked(Dose)(
            origin=draft.origin,
            since=draft.seq,
            # A turn may be hidden for the sake of some other condition, so there steps go by their own.
            hidden=frame.hidden or (self.case.kind in ("roll", "act") and draft.visibility != "public"),
            value=terms.value,
            turns=terms.turns,
            ends=terms.ends,
            counted_by=id_of(counter),
            counted_by_name=counter.label if counter else None,
            actor=self.case.actor if terms.turns and not self.case.inflicts else None,
            first_turn=frame.first_turn or draft.seq + 1,
            until=terms.until,
            until_name=self.wording(terms.until) if terms.until else None,
            seconds=terms.seconds,
            detail=terms.detail,
            detail_name=terms.detail_name,
            took=terms.attributes,
            modifiers=modifiers,
            cause=id_of(cause),
            cause_name=cause.label if cause else None,
            weapon=frame.hit.weapon if has_steps and frame.hit.weapon != NO_WEAPON else None,
        )

    def _modifiers(self, rule: Condition, terms: Terms) -> dict[str, str]:
        texts = together(*(partial(self._modifier, *item, terms) for item in rule.modifiers.items()))
        return dict(zip(rule.modifiers, texts, strict=True))

    def _modifier(self, name: str, amount: int | str, terms: Terms) -> str:
        """A modifier follows its condition's `@value`, unless it has dice: those are thrown once, now."""
        key = self.key(f"modifiers.{name}", Rolled("modifier", amount))
        read = self.filled(formula(amount), key, leaving="value")
        at_first = read.filled({"value": terms.value or 1})
        if at_first.dice:
            return str(self.rolls.total(key, "modifier", at_first, self.roller))
        first_total = within_limits(at_first.value)
        if read.references and not read.dice:
            # It is kept as text, and the numbers that were filled in may be too large to read back.
            with suppress(InvalidError):
                return formula(read.text).text
        return str(first_total)

    def take_off(self, condition: str, value: int | None) -> None:
        borne = [i for i in self.draft.conditions(self.subject().id) if i.condition == condition]
        own = self.draft.instance(self.frame.instance) if self.frame.instance else None
        if own and (own.token, own.condition) == (self.subject().id, condition):
            borne = [own] if own.live else []
        for instance in borne:
            if value is None:
                conditions.take_off(self.draft, instance)
            else:
                conditions.lower(self.draft, instance, value)

    # The rest

    def change_attribute(self, name: str, delta: int) -> None:
        token = self.subject()
        self.facts.note_change(token, name, delta)
        self.draft.change_attribute(token.id, token.label, name, delta)

    def lose_item(self, name: str, change: ItemChange, cells: int | None, by: Role | None) -> None:
        draft, token, taker = self.draft, self.subject(), self.find(by) if by else None
        key = "item_taken_by" if taker and change == "taken" else f"item_{change}"
        about = draft.about(
            token.id,
            token.label,
            key,
            item=self.pack.label(name, draft.lang),
            by=taker.label if taker else None,
        )
        if cells is not None:
            about["text"] += " " + draft.say("item_lands", cells=counted(draft.lang, "cells", cells))
        draft.effects.append(ItemEffect(**about, item=name, change=change, cells=cells, by=id_of(taker)))

    def settle_check(self, name: str | None, total: int, goal: int, margin: int) -> None:
        token, draft = self.subject(), self.draft
        self.progress.margins[self.place] = margin
        what = draft.say("a_named_check", name=self.wording(name)) if name else draft.say("a_check")
        draft.note("passes" if margin >= 0 else "fails", token=token.label, what=what, total=total, goal=goal)
        if name:
            self.progress.instances[self.place] = conditions.use_up(draft, token.id, name)

    def roll_on(self, table: str, add: int) -> None:
        rolled_on = self.pack.tables.get(table)
        if rolled_on is None:
            self.draft.warn("no_longer_in_pack", name=table)
        elif self.frame.depth >= MAX_DEPTH:
            self.draft.warn("too_deep", limit=MAX_DEPTH, name=rolled_on.name)
        elif len(self.progress.tables) >= MAX_TABLES:
            self.draft.warn("too_many_tables", limit=MAX_TABLES, name=rolled_on.name)
        else:
            key, dice, own_add = f"{self.place}#table", rolled_on.formula, Rolled("add", rolled_on.add)
            if dice.references or isinstance(own_add.formula, str):
                together(partial(self.filled, dice, key), partial(self.gather, ("table.add", own_add)))
            total = self.rolls.total(key, "table", self.filled(dice, key), self.roller)
            total += self.total("table.add", own_add) + add
            self.progress.tables[self.place] = (table, total, rolled_on.landing(total))

    def tell_gm(self, text: Wording) -> None:
        token = self.subject() if self.who else self.find(None)
        words = text.say(self.draft.lang).replace("{token}", self.facts.name(token))
        self.draft.note("for_the_gm", text=" ".join(words.split()))
        self.draft.notes.append(self.draft.lines[-1])
