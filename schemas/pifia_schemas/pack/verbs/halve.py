from typing import Literal

from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.verbs.base import Touches, Verb, Words
from pifia_schemas.pack.verbs.stage import Part, Stage


class Halve(Verb):
    """Takes half the hit points, as `settings.half` defines it."""

    do: Literal["halve"]

    def run(self, stage: Stage) -> None:
        half = stage.settings.half
        whole = stage.hp() if half.of == "current" else stage.max_hp()
        at_least = stage.hit().total if half.at_least_damage else 0
        stage.hurt([Part(max(whole // 2, at_least))], ordinary=True)

    def describe(self, words: Words) -> str:
        half = words.settings.half
        return words.say(f"half_{half.of}") + (words.say("at_least") if half.at_least_damage else "")

    def touches(self, settings: Settings) -> Touches:
        whole = "hp" if settings.half.of == "current" else "attribute.max_hp"
        return Touches(reads=[whole, "damage"] if settings.half.at_least_damage else [whole], changes=["hp"])
