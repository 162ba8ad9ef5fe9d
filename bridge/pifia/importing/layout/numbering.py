"""Lists whose items have no numbers of their own: bullets under a die, and Markdown's lists of all ones."""

import re
from collections.abc import Iterator
from dataclasses import replace

from pifia.importing.drafts import Line
from pifia.importing.layout import openings
from pifia.importing.layout.titles import titular_dice
from pifia.importing.notation import topics
from pifia.importing.notation.coverage import nearly_fits
from pifia.importing.notation.dice import dice_in, speaks_of_rolling
from pifia.importing.notation.ranges import Span

_NUMBER = re.compile(r"[0-9]{1,3}\.(?:\s+|$)")


def numbered(runs: list[list[Line]]) -> Iterator[list[Line]]:
    """Each run of lines, with such items counted."""
    bullets = [[items for items in _series(run, openings.BULLET) if len(items) > 1] for run in runs]
    # Of a series of lists that are laid out alike, only one may name the die.
    rolled_shapes = {
        _shape(run, items)
        for run, lists in zip(runs, bullets, strict=True)
        for items in lists
        if _are_rolled(run, items)
    } - {None}
    for run, lists in zip(runs, bullets, strict=True):
        lines = list(run)
        for items in lists:
            if _are_rolled(run, items) or (
                _shape(run, items) in rolled_shapes and not _have_ranges(run, items)
            ):
                _count(lines, items, openings.BULLET)
        for items in _series(run, _NUMBER):
            if len(items) > 1 and _are_ones(run, items):
                _count(lines, items, _NUMBER, first=int(run[items[0]].cell(0).partition(".")[0]))
        yield lines


def _count(lines: list[Line], items: list[int], mark: re.Pattern[str], first: int = 1) -> None:
    for count, index in enumerate(items, first):
        text = mark.sub("", lines[index].cell(0), count=1)
        lines[index] = replace(lines[index], cells=[f"{count}. {text}".strip()])


def _shape(run: list[Line], items: list[int]) -> tuple[int, int] | None:
    """The level of the heading that the items stand right under, if they do, and how many they are."""
    return (run[0].level, len(items)) if items[0] == 1 and run[0].heading else None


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
    if not items[0] or _have_ranges(run, items):
        return False
    top, before = run[0], run[items[0] - 1]
    text = before.cell(0)
    named = [titular_dice(top)] if top.heading else []
    # Under a creature's name, `Club (d4)` is its weapon.
    is_title = not top.heading or any(_is_about_a_table(line.cell(0)) for line in (top, before))
    if speaks_of_rolling(text) and not openings.BULLET.match(text):
        named.append(dice_in(text))
    elif is_title or dice_in(text.partition(" ")[0]):
        named.append(titular_dice(before))
    return any(dice and _has_faces(dice, len(items)) for dice in named)


def _have_ranges(run: list[Line], items: list[int]) -> bool:
    return 2 * sum(bool(openings.readings(run[index].cell(0))) for index in items) > len(items)


def _is_about_a_table(text: str) -> bool:
    return topics.names_a_table(text) or topics.names_harm(text)


def _has_faces(dice: str, count: int) -> bool:
    """Whether one die has about as many faces. If an item is missing, the gap is pointed out later."""
    if dice == "1d66":
        return count == 36
    return dice.startswith("1d") and nearly_fits(dice, [Span(1, count)])
