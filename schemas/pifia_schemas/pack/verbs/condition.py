from collections.abc import Iterator
from typing import ClassVar, Literal

from pydantic import Field

from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import SECONDS_IN, Amount, Duration, Figure, never_positive, split_time
from pifia_schemas.pack.guards import ROLES, Role
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words
from pifia_schemas.pack.verbs.stage import Moment, Stage, Terms


class Inflict(Verb):
    """Puts a condition on. Of several endings, the first to come ends it."""

    do: Literal["condition"]
    name: Name
    value: Amount | None = Field(default=None, description="As in Bleeding 2. Below 1, nothing is put on.")
    turns: Amount | None = None
    ends: Moment = Field(default="turn_end", description="As the last of its `turns` ends, or as it starts.")
    counted_by: Role | None = Field(default=None, description="Whose turns count, if not the bearer's.")
    until: Name | None = Field(default=None, description="It ends after the bearer's next roll of this name.")
    time: Duration | None = Field(default=None, description="Game time, such as `2d6 days`.")
    detail: Name | None = Field(default=None, description="A list to pick from, `attacker` or `target`.")
    attributes: dict[Name, Figure] = Field(
        default_factory=dict, description="Changes that healing it gives back."
    )

    puts_on: ClassVar[bool] = True

    @property
    def has_ending(self) -> bool:
        return bool(self.turns or self.until or self.time)

    def run(self, stage: Stage) -> None:
        terms = Terms(ends=self.ends, counted_by=self.counted_by, until=self.until)
        if self.detail:
            terms.detail, terms.detail_name = stage.detail(self.detail)
        if self.turns:
            terms.turns = stage.roll("turns")
        if self.value:
            terms.value = stage.roll("value")
        if self.time:
            terms.seconds = stage.roll("time") * SECONDS_IN[split_time(self.time)[1]]
        for name in self.attributes:
            terms.attributes[name] = stage.roll(f"attributes.{name}")
        if all(amount is None or amount > 0 for amount in (terms.turns, terms.value, terms.seconds)):
            stage.put_on(self.name, terms)

    def describe(self, words: Words) -> str:
        name, endings = words.name_of("condition", self.name), list(self._endings(words))
        notes = [words.either(endings)] if endings else []
        if self.value and self.value.isdecimal():
            name += f" {self.value}"
        elif self.value:
            notes.insert(0, words.say("with_value", value=words.formula(self.value)))
        if options := words.options(self.detail or ""):
            notes.append(options)
        notes += [f"{words.label(name)} {words.signed(add)}" for name, add in self.attributes.items()]
        gets = words.say("gets", condition=name)
        return f"{gets} ({'; '.join(notes)})" if notes else gets

    def _endings(self, words: Words) -> Iterator[str]:
        if self.turns and self.ends == "turn_end" and not self.counted_by:
            yield words.counted("turns", self.turns)
        elif self.turns:
            whose = words.say(f"whose_{self.counted_by or 'self'}")
            count = 1 if self.turns == "1" else words.formula(self.turns)
            yield words.say(f"until_{self.ends}", whose=whose, count=count)
        if self.until:
            yield words.say("until_roll", roll=words.label(self.until))
        if self.time:
            amount, unit = split_time(self.time)
            yield words.counted(f"{unit}s", amount)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        formulas = {}
        if self.turns:
            formulas["turns"] = Rolled("turns", self.turns, shared=True)
        if self.value:
            formulas["value"] = Rolled("value", self.value)
        if self.time:
            formulas["time"] = Rolled("time", split_time(self.time)[0])
        for name, add in self.attributes.items():
            formulas[f"attributes.{name}"] = Rolled("change", add)
        return formulas

    def names(self) -> Iterator[Named]:
        yield Named("name", "condition", self.name)
        if self.detail and self.detail not in ROLES:
            yield Named("detail", "list", self.detail)
        if self.until:
            yield Named("until", "roll", self.until)
        yield from (Named("attributes", "attribute", name) for name in self.attributes)

    def touches(self, settings: Settings) -> Touches:
        changes = [f"condition.{self.name}", *(f"attribute.{name}" for name in self.attributes)]
        return Touches(changes=[*changes, f"roll.{self.until}"] if self.until else changes)

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if self.attributes and self.has_ending:
            yield "attributes", Message("pack.attributes_stay", name=self.name)
        if not self.turns and (self.counted_by or self.ends != "turn_end"):
            yield "counted_by" if self.counted_by else "ends", Message("pack.needs_turns")
        time = split_time(self.time)[0] if self.time else None
        for key, amount in (("turns", self.turns), ("value", self.value), ("time", time)):
            if amount and never_positive(amount):
                yield key, Message("pack.never_put_on")
