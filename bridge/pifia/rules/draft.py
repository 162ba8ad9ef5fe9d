"""The Resolution of one event while it is being written, and the changes that go with it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from pifia.rules.hit_points import HpChange
from pifia.rules.instances import Instance
from pifia.rules.pace import Pause, never_pause, paced
from pifia.rules.state import Changes, Ruling, State
from pifia_schemas.base import Visibility
from pifia_schemas.effects import (
    AttributeEffect,
    ConditionEffect,
    Contest,
    DamagePart,
    Effect,
    EffectRef,
    Question,
    Resolution,
    Roll,
    Sprint,
)
from pifia_schemas.events import AnyEvent
from pifia_schemas.formulas import Expression, Thrown
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.verbs.stage import Part
from pifia_schemas.text.phrases import signed
from pifia_schemas.tokens import Token
from pifia_schemas.unchecked import unchecked


class MadeRoll(NamedTuple):
    name: str
    formula: str | None
    thrown: Thrown
    token: str | None = None
    parts: Sequence[Part] = ()

    def on_the_wire(self) -> Roll:
        total, faces, sides = self.thrown
        parts = [DamagePart(amount=n, type=kind) for n, kind in self.parts] if self.parts else None
        return unchecked(Roll)(
            name=self.name,
            formula=self.formula,
            dice=faces,
            sides=sides,
            total=total,
            token=self.token,
            parts=parts,
        )


@dataclass(slots=True)
class Draft:
    """Rolls and hit points are put into words only by `close`, as the odds draft many that nobody reads."""

    event: AnyEvent
    state: State
    pack: Pack
    throw: Callable[[Expression], Thrown]
    lang: Lang
    seq: int
    context: dict[str, str]
    pause: Pause = never_pause

    visibility: Visibility = "public"
    parent: str | None = None
    answered: str | None = None
    undoes: str | None = None
    table: str | None = None
    row: int | None = None
    redirected_to: int | None = None
    seconds: int | None = None
    round: int | None = None
    attacker_name: str | None = None
    target_name: str | None = None
    title: str = ""
    quiet: bool = False
    outcome: Sprint | Contest | None = None
    lines: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    rolls: list[MadeRoll] = field(default_factory=list)
    effects: list[Effect | HpChange] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    withdrawn: list[str] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)
    changes: Changes = field(default_factory=Changes)
    hp_changes: dict[str, HpChange] = field(default_factory=dict)
    """Those among `effects`, by token."""
    _kept: dict[str, dict[str, Instance]] = field(default_factory=dict)
    """The instances among `changes`, by token."""

    @property
    def origin(self) -> str:
        """The event that an undo would take all this back with."""
        return self.parent or self.event.event_id

    # Words

    def say(self, key: str, **args: object) -> str:
        return say(self.lang, f"play.{key}", **args)

    def note(self, key: str, **args: object) -> None:
        self.lines.append(self.say(key, **args))

    def warn(self, key: str, **args: object) -> None:
        warning = self.say(key, **args)
        if warning not in self.warnings:
            self.warnings.append(warning)

    def about(self, token: str, name: str, key: str, **args: object) -> dict[str, Any]:
        """The fields that all effects share."""
        self.pause()
        return {"token": token, "token_name": name, "text": self.say(key, token=name, **args)}

    # Effects

    def hp_change(self, token: Token, hp: int | None) -> HpChange:
        """A token has one at most, however many steps hurt or heal it."""
        if token.id not in self.hp_changes:
            self.hp_changes[token.id] = HpChange(token, hp, hp)
            self.effects.append(self.hp_changes[token.id])
        return self.hp_changes[token.id]

    def hp_so_far(self, token: str, hp: int) -> int:
        """What this event has left of a token that began it with `hp`."""
        change = self.hp_changes.get(token)
        return hp if change is None or change.after is None else change.after

    def change_attribute(
        self, token: str, name: str, attribute: str, delta: int, undoing: EffectRef | None = None
    ) -> None:
        label = self.pack.label(attribute, self.lang)
        about = self.about(token, name, "attribute", attribute=label, delta=signed(delta))
        reverses = [undoing] if undoing else None
        self.effects.append(AttributeEffect(**about, attribute=attribute, delta=delta, reverses=reverses))

    # Conditions

    def instance(self, instance_id: str) -> Instance | None:
        """Live or ended, with this event's changes so far. None once the event that put it on is undone."""
        return self.changes.instances.get(instance_id) or self.state.instance(instance_id)

    def conditions(self, token: str) -> list[Instance]:
        """The token's live conditions, with this event's changes so far."""
        return _up_to_date(self.state.conditions(token), self._kept.get(token, {}))

    def affecting_rolls(self, token: str) -> list[Instance]:
        live = _up_to_date(self.state.affecting_rolls(token), self._kept.get(token, {}))
        return [instance for instance in live if instance.affects_rolls]

    def on_other_clocks(self) -> list[Instance]:
        live = _up_to_date(self.state.on_other_clocks(), self.changes.instances)
        return [instance for instance in live if instance.on_another_clock]

    def mention(self, instance: Instance) -> None:
        """Call it for any instance that the result shows or depends on. A hidden one hides the result too."""
        for dose in instance.doses:
            if dose.hidden and self.visibility in ("public", "self") and not self._is_own(dose.origin):
                self.visibility = "gm"

    def _is_own(self, event_id: str) -> bool:
        return event_id in (self.event.event_id, self.parent, self.undoes)

    def keep(self, instance: Instance, **changes: object) -> Instance:
        kept = instance.model_copy(update=changes) if changes else instance
        self.changes.instances[kept.id] = kept
        self._kept.setdefault(kept.token, {})[kept.id] = kept
        return kept

    def report(self, op: Literal["add", "update", "remove"], instance: Instance) -> None:
        self.mention(instance)
        gone = op == "remove"
        words = instance.name(self.lang, with_value=False) if gone else instance.say(self.lang)
        turns, seconds, until = instance.endings
        self.effects.append(
            unchecked(ConditionEffect)(
                **self.about(instance.token, instance.token_name, f"condition_{op}", condition=words),
                op=op,
                condition=instance.condition,
                instance=instance.id,
                turns=0 if gone and turns is not None else turns,
                seconds=0 if gone and seconds is not None else seconds,
                until=until,
                detail=instance.detail,
                value=instance.value,
                status=instance.rule.status,
                modifiers=instance.modifiers,
            )
        )

    def close(self, epoch: str | None = None, at: str | None = None) -> Ruling:
        resolution = unchecked(Resolution)(
            id=self.event.event_id,
            seq=self.seq,
            epoch=epoch,
            at=at,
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
            rolls=[roll.on_the_wire() for roll in paced(self.rolls, self.pause)],
            effects=[
                e.effect(self.pack, self.lang) if isinstance(e, HpChange) else e
                for e in paced(self.effects, self.pause)
            ],
            questions=self.questions,
            withdrawn=self.withdrawn,
            warnings=self.warnings,
            context=self.context,
            quiet=self.quiet,
            notes=self.notes,
            seconds=self.seconds,
            round=self.round,
            attacker_name=self.attacker_name,
            target_name=self.target_name,
        )
        return Ruling(resolution, self.changes)


def _up_to_date(stored: list[Instance], changed: dict[str, Instance]) -> list[Instance]:
    latest = {instance.id: instance for instance in stored} | changed
    return [instance for instance in latest.values() if instance.live]
