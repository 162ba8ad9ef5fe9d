"""A table's name and dice, from the lines above it."""

from dataclasses import dataclass, replace
from typing import Self

from pifia.importing.drafts import Line
from pifia.importing.ranges import dice_in, speaks_of_rolling, without_dice

_LONGEST = 100


@dataclass(frozen=True)
class Title:
    name: str
    dice: str | None
    line: Line | None

    @classmethod
    def among(cls, above: list[Line], fallback: str) -> Self:
        """The nearest heading; else a document's nearest line that is no sentence, or a sheet's first."""
        texts = [(line, ", ".join(line.filled)) for line in reversed(above)]
        headings = [(line, text) for line, text in texts if line.heading and line.prose]
        short = [(line, text) for line, text in texts if len(text) <= _LONGEST and not text.endswith(".")]
        if short and not short[0][0].prose:
            short.reverse()
        line, name = next(iter(headings + short), (None, fallback))
        instructions = [text for _, text in texts[:3] if speaks_of_rolling(text)]
        return cls(without_dice(name), next(filter(None, map(dice_in, [name, *instructions])), None), line)

    def over(self, columns: slice) -> Self:
        """Tables that stand side by side in a sheet may each have a title in the same row."""
        if self.line and len(self.line.filled) > 1 and any(self.line.cells[columns]):
            return self.among([replace(self.line, cells=self.line.cells[columns])], self.name)
        return self
