"""A condition on a token."""

from collections.abc import Collection
from typing import Annotated, NamedTuple, Self

from pydantic import Field

from pifia.rules.copied import copy_of
from pifia_schemas.base import Model, within_limits
from pifia_schemas.formulas import FormulaError, expression
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.stage import Moment
from pifia_schemas.text.phrases import counted, duration
from pifia_schemas.tokens import Weapon


class Dose(Model):
    """One putting-on of a condition, with its own endings. An instance has several only if it `merges`."""

    number: int = 1
    origin: str
    """The id of the event that put it on, or that raised the question whose answer did."""
    since: int
    hidden: bool
    value: int | None = None

    turns: int | None = None
    ends: Moment = "turn_end"
    counted_by: str | None = None
    counted_by_name: str | None = None
    first_turn: int
    """The lowest `seq` at which a turn can start and count against it."""
    counted: list[int] = Field(default_factory=list)
    """The `seq` of each turn event that has counted against it."""
    spared: int = 0
    """How many of those turns are only the one that it was put on in, started again after an undo."""
    actor: str | None = None
    """Who rolled or acted in the event that put it on."""
    until: str | None = None
    until_name: Wording | None = None
    used_by: str | None = None
    """The event in which the roll that it lasted until was made."""
    seconds: int | None = None
    """What is left, which is negative if more has passed."""
    missed: list[tuple[int, int]] = Field(default_factory=list)
    """Each `seq` at which it ended, with that of the undo that brought it back. Time stood still between."""

    detail: str | None = None
    detail_name: Wording | None = None
    took: dict[str, int] = Field(default_factory=dict)
    modifiers: dict[str, str] = Field(default_factory=dict)
    """The rule's, with every reference but `@value` filled in and any dice thrown."""

    cause: str | None = None
    cause_name: str | None = None
    weapon: Weapon | None = None
    damage: int | None = None
    """The hit's, if the condition's own steps need it."""
    from_format_1: bool = False
    """That format kept only the turns that were left, so `counted` lacks the earlier ones."""

    def ran_during(self, seq: int) -> bool:
        return self.since < seq and not any(ended < seq < back for ended, back in self.missed)

    @property
    def turns_left(self) -> int | None:
        return None if self.turns is None else self.turns - max(0, len(self.counted) - self.spared)

    @property
    def is_over(self) -> bool:
        timers = (self.turns_left, self.seconds)
        return self.used_by is not None or any(left is not None and left <= 0 for left in timers)


class Lowering(Model):
    origin: str
    after_dose: int
    amount: int


class Endings(NamedTuple):
    """What is left of an instance's timers, and the roll that it lasts until. None is no such ending."""

    turns: int | None
    seconds: int | None
    until: str | None


class Instance(Model):
    """One condition on one token. It keeps its own copy of the rule, so it outlives an edit of the pack.

    Its value and timers are worked out from all that has been done to it, so that any of that can be undone,
    in any order, by taking it out. An instance that ends is kept, not `live`, for the same reason.
    """

    id: str
    token: str
    token_name: str
    condition: str
    rule: Annotated[Condition, copy_of(Condition, shared=True)]
    doses: list[Dose]
    lowerings: list[Lowering] = Field(default_factory=list)
    ended_by: str | None = None
    lapsed: bool = False
    """It ended only because it is `spent`, and comes back if an undo changes that."""
    healed: bool = False
    merged_into: str | None = None
    """The instance that has its doses, because an undo brought it back when its bearer had a newer one."""
    displaced: list[str] = Field(default_factory=list)
    """The older instances that an undo would have brought back, had this one not stood in their place."""

    @property
    def live(self) -> bool:
        return self.ended_by is None

    @property
    def spent(self) -> bool:
        """Its value is down to nothing, or the last of its doses is over."""
        return (bool(self.lowerings) and not self.value) or all(dose.is_over for dose in self.doses)

    @property
    def value(self) -> int | None:
        if self.doses[-1].value is None:
            return None
        changes = [(dose.number, 0, dose.value or 1) for dose in self.doses]
        changes += [(lowering.after_dose, 1, lowering.amount) for lowering in self.lowerings]
        value = 0
        for _, is_lowering, amount in sorted(changes):
            if is_lowering:
                value = max(0, value - amount)
            else:
                value = max(value, amount) if self.rule.stacks == "highest" else value + amount
        return within_limits(value)

    @property
    def modifiers(self) -> dict[str, int]:
        totals = {}
        for name, text in self.doses[-1].modifiers.items():
            try:
                totals[name] = within_limits(expression(text).filled({"value": self.value or 1}).value)
            except FormulaError:
                totals[name] = 0
        return totals

    @property
    def advantage(self) -> list[str]:
        return self.rule.advantage

    @property
    def disadvantage(self) -> list[str]:
        return self.rule.disadvantage

    @property
    def _running(self) -> list[Dose]:
        doses = self.doses
        return doses if len(doses) == 1 else [dose for dose in doses if not dose.is_over] or doses

    @property
    def endings(self) -> Endings:
        first, *others = self._running
        turns, seconds, until = first.turns_left, first.seconds, first.until
        for dose in others:
            turns, seconds = _longer(turns, dose.turns_left), _longer(seconds, dose.seconds)
            until = until if dose.until == until else None
        return Endings(_longer(turns, 0), _longer(seconds, 0), until)

    @property
    def turns(self) -> int | None:
        return self.endings.turns

    @property
    def hidden(self) -> bool:
        return any(dose.hidden for dose in self.doses)

    @property
    def last_number(self) -> int:
        """An undo may have taken the newest dose out while a lowering still names it."""
        return max([self.doses[-1].number, *(lowering.after_dose for lowering in self.lowerings)])

    @property
    def origin(self) -> str:
        return self.doses[0].origin

    @property
    def since(self) -> int:
        return self.doses[0].since

    @property
    def detail(self) -> str | None:
        return self.doses[-1].detail

    @property
    def damage(self) -> int | None:
        return self.doses[-1].damage

    @property
    def took(self) -> dict[str, int]:
        """The attribute points that healing it gives back."""
        names = dict.fromkeys(name for dose in self.doses for name in dose.took)
        return {name: sum(dose.took.get(name, 0) for dose in self.doses) for name in names}

    @property
    def affects_rolls(self) -> bool:
        rule = self.rule
        return bool(rule.modifiers or rule.advantage or rule.disadvantage) or any(d.until for d in self.doses)

    @property
    def on_another_clock(self) -> bool:
        """Game time, or the turns of somebody other than its bearer, can end it."""
        return any(dose.seconds is not None or dose.counted_by for dose in self.doses)

    @property
    def on_a_turn_timer(self) -> bool:
        return self.turns is not None or self.rule.recovery is not None

    def with_doses(self, numbers: Collection[int], **changes: object) -> Self:
        doses = [dose.model_copy(update=changes) if dose.number in numbers else dose for dose in self.doses]
        return self.model_copy(update={"doses": doses})

    def after(self, older: Self) -> Self:
        """As it would be if it had been put on top of the older one."""
        shift = older.last_number
        doses = [dose.model_copy(update={"number": dose.number + shift}) for dose in self.doses]
        lowerings = [
            each.model_copy(update={"after_dose": each.after_dose + shift}) for each in self.lowerings
        ]
        return self.model_copy(
            update={"doses": [*older.doses, *doses], "lowerings": [*older.lowerings, *lowerings]}
        )

    def name(self, lang: Lang, *, with_value: bool = True) -> str:
        name, detail = self.rule.name.say(lang), self.doses[-1].detail_name
        if with_value and self.value:
            name += f" {self.value}"
        return f"{name} ({detail.say(lang)})" if detail else name

    def say(self, lang: Lang) -> str:
        """Such as `Bleeding 2, 3 turns`."""
        words, (turns, seconds, until) = [self.name(lang)], self.endings
        if turns is not None:
            words.append(self._turns_in_words(lang, turns))
        if until:
            words.append(say(lang, "describe.until_roll", roll=self._running[0].until_name))
        if seconds is not None:
            words.append(duration(lang, seconds))
        return ", ".join(words)

    def _turns_in_words(self, lang: Lang, turns: int) -> str:
        dose = max(self._running, key=lambda dose: dose.turns_left or 0)
        if dose.ends == "turn_end" and not dose.counted_by:
            return counted(lang, "turns", turns)
        whose = say(
            lang,
            "describe.whose_named" if dose.counted_by else "describe.whose_self",
            name=dose.counted_by_name,
        )
        return say(lang, f"describe.until_{dose.ends}", whose=whose, count=turns)


def _longer(timer: int | None, other: int | None) -> int | None:
    """None outlasts any number."""
    return None if timer is None or other is None else max(timer, other)
