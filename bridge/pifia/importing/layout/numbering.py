"""Lists whose items have no numbers of their own: bullets under a die, and Markdown's lists of all ones."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pifia.importing.drafts import Line
from pifia.importing.layout import openings
from pifia.importing.layout.titles import titular_dice
from pifia.importing.notation.coverage import fits
from pifia.importing.notation.dice import dice_in, speaks_of_rolling
from pifia.importing.notation.ranges import Span

_NUMBER = re.compile(r"[0-9]{1,3}\.(?:\s+|$)")


def numbered(run: list[Line]) -> list[Line]:
    """The lines, with such items counted from 1."""
    lines = list(run)
    for mark, are_counted in ((_NUMBER, _are_ones), (openings.BULLET, _are_rolled)):
        for items in _series(run, mark):
            if len(items) > 1 and are_counted(run, items):
                for count, index in enumerate(items, 1):
                    text = mark.sub("", run[index].cell(0), count=1)
                    lines[index] = replace(run[index], cells=[f"{count}. {text}".strip()])
    return lines


def _series(run: list[Line], mark: re.Pattern[str]) -> Iterator[list[int]]:
    """The indexes of each list's items. An item's text may go on in the lines under it."""
    items: list[int] = []
    for index, line in enumerate(run):
        text = line.cell(0)
        if items and line.indent > run[items[0]].indent:
            continue
        if mark.match(text) and not line.heading and (not items or line.indent == run[items[0]].indent):
            items.append(index)
        elif items and not (line.number == run[index - 1].number + 1 and text[:1].islower()):
            yield items
            items = []
    yield items


def _are_ones(run: list[Line], items: list[int]) -> bool:
    """Whether the items are all typed as `1.`, but for a stray one, and left for Markdown to count."""
    ones = sum(run[index].cell(0).startswith("1.") for index in items)
    return 4 * ones >= 3 * len(items)


def _are_rolled(run: list[Line], items: list[int]) -> bool:
    """Whether the bullets are a die's faces. A creature's have dice above them too, but for its damage."""
    if not items[0] or 2 * sum(bool(openings.readings(run[index].cell(0))) for index in items) > len(items):
        return False
    before = run[items[0] - 1]
    if before.heading and titular_dice(before):
        return True
    named = [titular_dice(before), titular_dice(run[0]) if run[0].heading else None]
    if speaks_of_rolling(before.cell(0)) and not openings.BULLET.match(before.cell(0)):
        named.append(dice_in(before.cell(0)))
    return any(dice and _has_faces(dice, len(items)) for dice in named)


def _has_faces(dice: str, count: int) -> bool:
    return fits(dice, [Span(1, count)]) or (dice, count) == ("1d66", 36)
