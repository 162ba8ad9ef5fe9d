from typing import Literal

from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.verbs.base import Touches, Verb, Words
from pifia_schemas.pack.verbs.stage import Stage


class Kill(Verb):
    """Takes all the hit points, and kills."""

    do: Literal["kill"]

    def run(self, stage: Stage) -> None:
        stage.kill()

    def describe(self, words: Words) -> str:
        return words.say("kill")

    def touches(self, settings: Settings) -> Touches:
        # It doesn't read them: death is certain whatever they are, so it never waits.
        return Touches(changes=["hp", "dies"])
