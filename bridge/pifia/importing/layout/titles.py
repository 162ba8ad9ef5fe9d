"""A table's name and dice, from the lines above it."""

from dataclasses import dataclass, replace
from typing import Self

from pifia.importing.drafts import Line
from pifia.importing.notation.dice import dice_in, speaks_of_rolling, without_dice

_LONGEST_TITLE = 100
# "Roll a d20" is about this table only if it stands just above it.
_LINES_OF_INSTRUCTIONS = 3


@dataclass(frozen=True)
class Title:
    """A table's name, the dice named with it, and the line that it came from, if any."""

    name: str
    dice: str | None
    line: Line | None

    @classmethod
    def among(cls, above: list[Line], fallback: str) -> Self:
        """Finds the title among the lines above a table, or else takes `fallback`.

        The nearest heading wins. With none, a short line that is no sentence: the nearest in a document,
        and the topmost in a sheet, where notes go under the title.
        """
        texts = [(line, ", ".join(line.filled)) for line in reversed(above)]
        headings = [(line, text) for line, text in texts if line.heading and line.prose]
        short = [
            (line, text) for line, text in texts if len(text) <= _LONGEST_TITLE and not text.endswith(".")
        ]
        if short and not short[0][0].prose:
            short.reverse()
        line, name = next(iter(headings + short), (None, fallback))
        instructions = [text for _, text in texts[:_LINES_OF_INSTRUCTIONS] if speaks_of_rolling(text)]
        return cls(without_dice(name), next(filter(None, map(dice_in, [name, *instructions])), None), line)

    def over(self, columns: slice) -> Self:
        """The title over these columns. Tables that stand side by side may each have one in the same row."""
        if self.line and len(self.line.filled) > 1 and any(self.line.cells[columns]):
            return self.among([replace(self.line, cells=self.line.cells[columns])], self.name)
        return self
