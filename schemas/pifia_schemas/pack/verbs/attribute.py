from collections.abc import Iterator
from typing import Literal

from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import Figure
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Stage


class ChangeAttribute(Verb):
    """Changes an attribute for good. A change that should go away is a condition's modifier."""

    do: Literal["attribute"]
    name: Name
    add: Figure

    def run(self, stage: Stage) -> None:
        stage.change_attribute(self.name, stage.roll("add"))

    def describe(self, words: Words) -> str:
        return words.say("attribute", change=f"{words.label(self.name)} {words.signed(self.add)}")

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(add=("change", self.add))

    def names(self) -> Iterator[Named]:
        yield Named("name", "attribute", self.name)

    def touches(self, settings: Settings) -> Touches:
        return Touches(changes=[f"attribute.{self.name}"])

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if self.name == "hp":
            yield "name", Message("pack.hp_is_no_attribute")
