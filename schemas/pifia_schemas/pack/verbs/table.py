from collections.abc import Iterator
from typing import Literal

from pifia_schemas.pack.amounts import Figure
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Stage


class RollOnTable(Verb):
    """Rolls on another table, or on this one again, for the step's subject."""

    do: Literal["table"]
    name: Name
    add: Figure = 0

    def run(self, stage: Stage) -> None:
        stage.roll_on(self.name, stage.roll("add"))

    def describe(self, words: Words) -> str:
        table = words.name_of("table", self.name)
        if self.add:
            return words.say("rolls_on_with", table=table, add=words.signed(self.add))
        return words.say("rolls_on", table=table)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(add=("add", self.add))

    def names(self) -> Iterator[Named]:
        yield Named("name", "table", self.name)

    def touches(self, settings: Settings) -> Touches:
        # Rolls are numbered as their rows come up, so tables must be rolled in their written order.
        return Touches(reads=["tables"], changes=["tables"])
