from collections.abc import Iterator
from typing import Literal

from pifia_schemas.base import ItemChange
from pifia_schemas.pack.amounts import (
    Amount,
)
from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Verb, Words
from pifia_schemas.pack.verbs.stage import Stage


class LoseItem(Verb):
    """Something is taken, broken, dropped, thrown or scattered."""

    do: Literal["item"]
    name: Name
    change: ItemChange
    cells: Amount | None = None
    by: Role | None = None

    def run(self, stage: Stage) -> None:
        stage.lose_item(self.name, self.change, max(0, stage.roll("cells")) if self.cells else None, self.by)

    def describe(self, words: Words) -> str:
        how = words.say(f"item_{self.change}", item=words.label(self.name))
        return f"{how} ({words.counted('cells', self.cells)})" if self.cells else how

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return {"cells": Rolled("distance", self.cells, shared=True)} if self.cells else {}

    def names(self) -> Iterator[Named]:
        yield Named("name", "item", self.name)
