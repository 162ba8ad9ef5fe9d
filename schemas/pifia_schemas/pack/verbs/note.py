from typing import ClassVar, Literal

from pydantic import Field

from pifia_schemas.pack.values import Text
from pifia_schemas.pack.verbs.base import Verb, Words
from pifia_schemas.pack.verbs.stage import Stage


class Note(Verb):
    """Tells the GM of something that only they can do, such as a free attack."""

    do: Literal["note"]
    text: Text = Field(description="`{token}` stands for the subject's name.")

    has_subject: ClassVar[bool] = False

    def run(self, stage: Stage) -> None:
        stage.tell_gm(self.text)

    def describe(self, words: Words) -> str:
        text = words.text(self.text).replace("{token}", words.who(self.who))
        return words.say("for_the_gm", text=text.rstrip("."))
