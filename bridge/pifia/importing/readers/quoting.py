"""Notices about a format whose lines the GM can't count, such as a page or a Word document."""

from collections.abc import Iterable

from pifia.importing.drafts import Line, Source
from pifia_schemas.lang import Message

_LONGEST_QUOTE = 40


class QuotingSource(Source):
    """The same file, whose notices and refusals point to a line by its first words instead of its number."""

    def __init__(self, source: Source, lines: Iterable[Line]) -> None:
        vars(self).update(vars(source))
        self._lines = {line.number: line for line in lines}

    def placed(self, message: Message, line: int) -> Message:
        if message.key == "importing.prose":
            return super().placed(Message("formats.prose"), 0)
        shows_its_place = "text" in message.args or "table" in message.args
        if shows_its_place or line not in self._lines:
            return super().placed(message, 0)
        words = " ".join(" ".join(cell[:_LONGEST_QUOTE] for cell in self._lines[line].filled).split())
        quote = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE].rstrip()}…"
        return Message("formats.at_words", file=self.name, words=quote, message=message)
