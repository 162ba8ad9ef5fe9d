"""Notices about a format whose lines the GM can't count, such as a page or a Word document."""

from collections.abc import Iterable

from pifia.importing.drafts import Line, Source
from pifia_schemas.lang import Message

_LONGEST_QUOTE = 40


class QuotingSource(Source):
    """The same file, whose notices point to a line by its first words instead of its number."""

    def __init__(self, source: Source, lines: Iterable[Line]) -> None:
        vars(self).update(vars(source))
        self._lines = {line.number: line for line in lines}

    def tell(self, message: Message, line: int = 0) -> None:
        if message.key == "importing.prose":
            super().tell(Message("formats.prose"))
        elif line in self._lines and "text" not in message.args and "table" not in message.args:
            words = " ".join(" ".join(cell[:_LONGEST_QUOTE] for cell in self._lines[line].filled).split())
            quote = words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE].rstrip()}…"
            self.notices.append(Message("formats.at_words", file=self.name, words=quote, message=message))
        else:
            super().tell(message)
