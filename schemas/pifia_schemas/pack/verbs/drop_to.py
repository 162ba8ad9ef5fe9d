from typing import Literal

from pifia_schemas.pack.amounts import Percentage
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.verbs.base import Rolled, Touches, Verb, Words, given
from pifia_schemas.pack.verbs.stage import Part, Stage


class DropTo(Verb):
    """Leaves a share of the maximum hit points, rounded up."""

    do: Literal["drop_to"]
    percent_of_max: Percentage
    already_there: Literal["dies", "stays"] = "stays"

    def run(self, stage: Stage) -> None:
        hp, max_hp = stage.hp_and_max()
        left = (max_hp * min(max(0, stage.roll("percent_of_max")), 100) + 99) // 100
        if hp > left:
            stage.hurt([Part(hp - left)], ordinary=True)
        elif self.already_there == "dies":
            stage.kill()

    def describe(self, words: Words) -> str:
        percent = self.percent_of_max
        shown = percent if isinstance(percent, int) else f"({words.formula(percent)})"
        return words.say(f"drop_{self.already_there}", percent=shown)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        return given(percent_of_max=("percent", self.percent_of_max))

    def touches(self, settings: Settings) -> Touches:
        changes = ["hp", "dies"] if self.already_there == "dies" else ["hp"]
        return Touches(reads=["hp", "attribute.max_hp"], changes=changes)
