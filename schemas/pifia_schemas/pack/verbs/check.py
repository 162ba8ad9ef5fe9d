from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import (
    Amount,
    Figure,
)
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Stage


class CheckVerb(Verb):
    """Rolls against a number, and then plays the steps under `passed` or those under `failed`."""

    do: Literal["check"]
    name: Name | None = Field(default=None, description="The kind of roll, for advantage and for `until`.")
    roll: Amount | None = Field(default=None, description="It is otherwise `settings.check`.")
    add: Figure = 0
    at_least: Figure | None = None
    at_most: Figure | None = None
    passed: Sequence[Verb] = []
    failed: Sequence[Verb] = []

    @model_validator(mode="after")
    def _has_one_goal(self) -> Self:
        if (self.at_least is None) == (self.at_most is None):
            raise InvalidError("pack.one_goal")
        return self

    @property
    def _goal(self) -> tuple[str, int | str]:
        return ("at_most", self.at_most or 0) if self.at_least is None else ("at_least", self.at_least)

    def run(self, stage: Stage) -> None:
        advantage = stage.advantage(self.name) if self.name else 0
        better = -1 if self.at_least is None else 1  # Rolling under, less is better.
        dice = (
            stage.roll_twice("roll", "max" if advantage == better else "min")
            if advantage
            else stage.roll("roll")
        )
        total = dice + stage.roll("add")
        goal = stage.roll(self._goal[0])
        stage.settle_check(self.name, total, goal, margin=(total - goal) * better)

    def describe(self, words: Words) -> str:
        roll = words.formula(self.roll or words.settings.check)
        if self.add:
            add = words.signed(self.add)
            roll += f" {add[0]} {add[1:].lstrip()}"
        if self.name:
            roll = words.say("check_named", name=words.label(self.name), roll=roll)
        key, goal = self._goal
        rolls = words.say(f"check_{key}", roll=roll, goal=words.formula(goal))
        outcomes = [
            words.say(f"if_{key}", steps=words.branch(steps, self.who))
            for key, steps in self.branches().items()
            if steps
        ]
        return rolls + "".join(f" [{outcome}]" for outcome in outcomes)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(
            roll=("check", self.roll or settings.check),
            add=("add", self.add),
            at_least=("goal", self.at_least),
            at_most=("goal", self.at_most),
        )

    def names(self) -> Iterator[Named]:
        if self.name:
            yield Named("name", "roll", self.name)

    def branches(self) -> dict[str, Sequence[Verb]]:
        return {"passed": self.passed, "failed": self.failed}

    def touches(self, settings: Settings) -> Touches:
        # It uses up whatever lasted until a roll of its name.
        return Touches([f"roll.{self.name}"], [f"roll.{self.name}"]) if self.name else Touches()

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if not self.passed and not self.failed:
            yield "", Message("pack.check_without_outcome")
