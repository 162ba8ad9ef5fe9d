from collections.abc import Iterator
from typing import Literal

from pydantic import Field

from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import Amount, never_positive
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Stage


class Remove(Verb):
    """Ends a condition, or lowers its value. In a condition's own steps it acts on that instance alone."""

    do: Literal["remove"]
    name: Name
    value: Amount | None = Field(default=None, description="Lowers it by this much. At 0 it ends.")

    def run(self, stage: Stage) -> None:
        stage.take_off(self.name, stage.roll("value") if self.value else None)

    def describe(self, words: Words) -> str:
        condition = words.name_of("condition", self.name)
        if self.value:
            return words.say("lowers", condition=condition, value=words.formula(self.value))
        return words.say("loses", condition=condition)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(value=("value", self.value))

    def names(self) -> Iterator[Named]:
        yield Named("name", "condition", self.name)

    def touches(self, settings: Settings) -> Touches:
        return Touches(reads=[f"condition.{self.name}"], changes=[f"condition.{self.name}"])

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if self.value and never_positive(self.value):
            yield "value", Message("pack.never_lowered")
