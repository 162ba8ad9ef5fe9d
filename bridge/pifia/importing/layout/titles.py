"""A table's name and dice, from the lines above it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from pifia.importing.drafts import Line
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import fits, nearly_fits
from pifia.importing.notation.dice import dice_in, speaks_of_rolling, without_dice
from pifia.importing.notation.ranges import Span
from pifia.importing.notation.words import folded

_LONGEST_TITLE = 100
_MOST_WORDS_IN_A_LABEL = 6
# "Roll a d20" is about this table only if it stands just above it.
_LINES_OF_INSTRUCTIONS = 3
# A tag, or a mark for a program that sets the page, as in `\page` or `{{wide`.
_MARKUP = re.compile(r"</?[a-z!][^>]*>|\\[a-z]+|\{[{:%].*|\}\}|:{3,}.*|[_* ]{3,}|\^[\w-]+")
_LEADS_IN = re.compile(r"\b(use|see|consult|following|this|below|usa|mira|consulta|siguientes?|esta)\b")


@dataclass(frozen=True)
class Title:
    """A table's name, the dice named with it, and the line that it came from, if any."""

    name: str
    dice: str | None
    line: Line | None
    mentioned: tuple[str, ...] = ()
    """The dice in the instructions above the table, which may be about something else."""

    @classmethod
    def among(cls, above: list[Line], fallback: str) -> Self:
        """Finds the title among the lines above a table, or else takes `fallback`.

        The nearest heading wins. With none, a short line that is no sentence: the nearest in a document,
        and the topmost in a sheet, where notes go under the title.
        """
        texts = [(line, ", ".join(line.filled)) for line in reversed(above)]
        texts = [(line, text) for line, text in texts if not is_markup(text)]
        headings = [(line, text) for line, text in texts if line.heading and line.prose]
        short = [(line, text) for line, text in texts if _may_be_a_title(text)]
        if short and not short[0][0].prose:
            short.reverse()
        line, name = next(iter(headings + short), (None, fallback))
        nearby = [text for _, text in texts[:_LINES_OF_INSTRUCTIONS] if speaks_of_rolling(text)]
        mentioned = tuple(filter(None, map(dice_in, [*nearby, name])))
        return cls(without_dice(name), titular_dice(line) if line else dice_in(name), line, mentioned)

    def over(self, columns: slice) -> Self:
        """The title over these columns. Tables that stand side by side may each have one in the same row."""
        if self.line and len(self.line.filled) > 1 and any(self.line.cells[columns]):
            return self.among([replace(self.line, cells=self.line.cells[columns])], self.name)
        return self

    def dice_for(self, spans: Sequence[Span], *, rolled: bool = False) -> str | None:
        """The title's own dice, or else the first that are mentioned and that fit these rows.

        A table that is known to be `rolled` may also have a gap, or rows for a modifier to reach.
        """
        if self.dice or not spans:
            return self.dice
        fitting = next((dice for dice in self.mentioned if fits(dice, spans)), None)
        if fitting or not (rolled or any(span.is_wide for span in spans)):
            return fitting
        return next((dice for dice in self.mentioned if nearly_fits(dice, spans)), None)


def titular_dice(line: Line) -> str | None:
    """The dice that a title names. Those in a creature's line, as in `Life 5, bite (d8)`, don't count."""
    text = ", ".join(line.filled)
    if not line.prose or speaks_of_rolling(text) or topics.names_a_table(text) or topics.names_harm(text):
        return dice_in(text)
    has_figures = bool(re.search(r"\b[0-9]+\b.*,|,.*\b[0-9]+\b", text[:_LONGEST_TITLE]))
    is_statistic = has_figures or (not line.heading and topics.names_a_statistic(text))
    return None if is_statistic or len(text) > _LONGEST_TITLE else dice_in(text)


def is_label(line: Line) -> bool:
    """Whether a line of prose names what follows it, as `Ranged fumbles:` does."""
    text = line.cell(0)
    return (
        _may_be_a_title(text)
        and not is_markup(text)
        and len(text.split()) <= _MOST_WORDS_IN_A_LABEL
        and not speaks_of_rolling(text)
        and not _LEADS_IN.search(folded(text))
        and not text.startswith("(")
    )


def is_markup(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and bool(_MARKUP.fullmatch(text))


def _may_be_a_title(text: str) -> bool:
    return len(text) <= _LONGEST_TITLE and not text.endswith(".") and not text.startswith(("- ", "* ", "+ "))
