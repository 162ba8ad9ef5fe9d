"""The Resolution of one event while it is being written. Every effect gets its wording here."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pifia.rules.state import Changes, Instance, Ruling, State
from pifia_schemas.base import Visibility
from pifia_schemas.dice import Dice, Formula
from pifia_schemas.effects import (
    AttributeEffect,
    ConditionEffect,
    Contest,
    Effect,
    EffectRef,
    HpEffect,
    Question,
    Resolution,
    Roll,
    Sprint,
)
from pifia_schemas.events import AnyEvent, impossible_total
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.describe import signed
from pifia_schemas.tokens import Token


def check_total(name: str, formula: Formula, total: int) -> None:
    if total not in formula.totals:
        raise impossible_total(f"rolls.{name}", formula.text, total, formula.totals)


@dataclass
class Draft:
    event: AnyEvent
    state: State
    dice: Dice
    lang: Lang

    seq: int = field(init=False)
    visibility: Visibility = "public"
    parent: str | None = None
    answered: str | None = None
    undoes: str | None = None
    table: str | None = None
    row: int | None = None
    redirected_to: int | None = None
    title: str = ""
    lines: list[str] = field(default_factory=list)
    outcome: Sprint | Contest | None = None
    rolls: list[Roll] = field(default_factory=list)
    effects: list[Effect] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    context: dict[str, str] = field(default_factory=dict)
    quiet: bool = False
    changes: Changes = field(default_factory=Changes)
    _added: list[Instance] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.seq = self.state.last_seq() + 1
        self.context = self.event.context

    def say(self, key: str, **args: object) -> str:
        return say(self.lang, f"play.{key}", **args)

    def note(self, key: str, **args: object) -> None:
        self.lines.append(self.say(key, **args))

    def throw(self, name: str, formula: Formula, given: int | None, token: str | None = None) -> int:
        """Reports a roll, and makes it unless its total was given."""
        dice, total = self.dice(formula) if given is None else (None, given)
        sides = None if dice is None else formula.sides
        self.rolls.append(
            Roll(name=name, formula=formula.text, dice=dice, sides=sides, total=total, token=token)
        )
        return total

    def hurt(self, token: Token, amount: int, *, ordinary: bool) -> int | None:
        """Deals damage, which stops at 0 HP, and returns the HP that is left."""
        if amount <= 0:
            return token.hp
        before, place = token.hp, len(self.effects)
        for index, earlier in enumerate(self.effects):
            if isinstance(earlier, HpEffect) and earlier.token == token.id:
                before, amount, place = earlier.before, amount + earlier.amount, index
                ordinary |= earlier.ordinary
        delta = -amount if before is None else -min(amount, max(before, 0))
        after = None if before is None else before + delta
        # The sentence leaves the totals out: it is shown to players, and a monster's HP is the GM's secret.
        about = self.about(token.id, token.label, "hp", amount=amount)
        self.effects[place : place + 1] = [
            HpEffect(**about, amount=amount, delta=delta, before=before, after=after, ordinary=ordinary)
        ]
        return after

    def about(self, token: str, name: str, key: str, **args: object) -> dict[str, Any]:
        """The fields that all effects share."""
        return {"token": token, "token_name": name, "text": self.say(key, token=name, **args)}

    def change_attribute(
        self, pack: Pack, token: str, name: str, attribute: str, delta: int, undoing: EffectRef | None = None
    ) -> None:
        about = self.about(
            token, name, "attribute", attribute=pack.label(attribute, self.lang), delta=signed(delta)
        )
        reverses = [undoing] if undoing else None
        self.effects.append(AttributeEffect(**about, attribute=attribute, delta=delta, reverses=reverses))

    def conditions(self, token: str) -> list[Instance]:
        """The token's live conditions, with this event's changes so far."""
        known = [*self.state.conditions(token), *self._added]
        latest = (self.changes.instances.get(instance.id, instance) for instance in known)
        return [instance for instance in latest if instance.live and instance.token == token]

    def mention(self, instance: Instance) -> None:
        """Call it for any instance that the result mentions. One from a hidden roll hides the result too."""
        own = instance.origin in (self.event.event_id, self.parent, self.undoes)
        if instance.hidden and not own and self.visibility in ("public", "self"):
            self.visibility = "gm"

    def keep(self, instance: Instance, **changes: object) -> Instance:
        kept = instance.model_copy(update=changes) if changes else instance
        self.changes.instances[kept.id] = kept
        return kept

    def report(self, op: Literal["add", "update", "remove"], instance: Instance) -> None:
        self.mention(instance)
        gone = op == "remove"
        words = instance.name(self.lang) if gone else instance.say(self.lang)
        self.effects.append(
            ConditionEffect(
                **self.about(instance.token, instance.token_name, f"condition_{op}", condition=words),
                op=op,
                condition=instance.condition,
                instance=instance.id,
                turns=0 if gone and instance.turns is not None else instance.turns,
                detail=instance.detail,
            )
        )

    def put_on(self, pack: Pack, token: Token, condition: str, turns: int | None, **more: Any) -> Instance:
        rule = pack.conditions[condition]
        for old in [] if rule.stacks else self.conditions(token.id):
            if old.condition == condition:
                self.take_off(old)
        instance = Instance(
            id=f"{self.seq}.{len(self.changes.instances) + 1}",
            token=token.id,
            token_name=token.label,
            condition=condition,
            rule=rule,
            origin=self.parent or self.event.event_id,
            since=self.seq,
            turns=turns,
            hidden=self.visibility != "public",
            **more,
        )
        self._added.append(instance)
        self.report("add", self.keep(instance))
        return instance

    def take_off(self, instance: Instance, *, healed: bool = False) -> None:
        self.report("remove", self.keep(instance, ended_by=self.event.event_id, healed=healed))

    def close(self) -> Ruling:
        resolution = Resolution(
            id=self.event.event_id,
            seq=self.seq,
            method=self.event.method,
            visibility=self.visibility,
            parent=self.parent,
            answered=self.answered,
            undoes=self.undoes,
            table=self.table,
            row=self.row,
            redirected_to=self.redirected_to,
            title=self.title,
            text="\n".join(self.lines),
            outcome=self.outcome,
            rolls=self.rolls,
            effects=self.effects,
            questions=self.questions,
            withdrawn=self.withdrawn,
            warnings=self.warnings,
            context=self.context,
            quiet=self.quiet,
        )
        return Ruling(resolution, self.changes)
