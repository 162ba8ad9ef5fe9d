from collections.abc import Iterator
from typing import Literal

from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import Amount, formula, never_positive
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.verbs.base import Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Stage


class Heal(Verb):
    """Gives hit points back, up to the maximum."""

    do: Literal["heal"]
    amount: Amount

    def run(self, stage: Stage) -> None:
        missing, amount = stage.missing_hp(), stage.roll("amount")
        stage.heal(min(amount, missing), excess=max(0, amount - missing))

    def describe(self, words: Words) -> str:
        key = "heals_equal_to" if formula(self.amount).references else "heals"
        return words.say(key, amount=words.formula(self.amount))

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(amount=("healing", self.amount))

    def touches(self, settings: Settings) -> Touches:
        return Touches(reads=["hp", "attribute.max_hp", "dies"], changes=["hp"])

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if never_positive(self.amount):
            yield "amount", Message("pack.no_healing")
