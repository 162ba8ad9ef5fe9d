"""Tables and their rows."""

from collections import defaultdict
from functools import cached_property
from itertools import accumulate
from typing import Annotated, Literal, get_args

from pydantic import AfterValidator, Field

from pifia_schemas.base import Model, Number
from pifia_schemas.dice import Formula, parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang
from pifia_schemas.pack.steps import Redirect, Role, Step
from pifia_schemas.pack.values import Name, RangeKey, Text, key_range

Trigger = Literal["melee-critical", "melee-fumble", "ranged-critical", "ranged-fumble"]
TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)

# A table's die is as large as its list is long, so it may have more sides than any other.
MAX_TABLE_TOTALS = 100_000
# Exports hold the number of ways to roll a row, which JavaScript must be able to count exactly.
MAX_TABLE_OUTCOMES = 10**12
_NARROW = 20


def table_dice(text: str) -> Formula:
    formula = parse(text, MAX_TABLE_TOTALS)
    dice = sum(pool.count for pool in formula.pools)
    if not dice:
        raise InvalidError("errors.no_dice", text=formula.text)
    if formula.outcomes > MAX_TABLE_OUTCOMES or (dice > 1 and len(formula.totals) > 2000):
        raise InvalidError("pack.too_many_outcomes", text=formula.text)
    return formula


class Check(Model):
    """Makes the fact `check_failed` available to the row's steps."""

    attribute: Name
    at_least: Number


class Row(Model):
    """A row with text and no steps is only announced."""

    name: Text | None = None
    text: Text
    see: Redirect | None = None
    check: Check | None = None
    steps: Annotated[list[Step], Field(max_length=50)] = []

    def heading(self, lang: Lang) -> str:
        name = self.name.say(lang) if self.name else ""
        return f"{name}." if name and name[-1] not in ".:!?…" else name

    def say(self, lang: Lang) -> str:
        return f"{self.heading(lang)} {self.text.say(lang)}".strip()


class Table(Model):
    """Rows may leave gaps, and rows that overlap all apply."""

    name: Text
    roll: Annotated[str, AfterValidator(lambda text: table_dice(text).text)]
    who: Role = Field(default="attacker", description="Whom the steps act on, unless they name another.")
    on: list[Trigger] = Field(default=[], description="The attacks that roll on this table.")
    rows: Annotated[dict[RangeKey, Row], Field(min_length=1)]

    @cached_property
    def dice(self) -> Formula:
        return table_dice(self.roll)

    @cached_property
    def ranges(self) -> dict[str, range]:
        return {key: key_range(key) for key in self.rows}

    @cached_property
    def _by_total(self) -> dict[int | None, list[tuple[int, str]]]:
        """Each row's place and key. Wide rows are few, and are kept under None to be tried on every total."""
        index = defaultdict(list)
        for place, (key, totals) in enumerate(self.ranges.items()):
            for total in totals if len(totals) <= _NARROW else [None]:
                index[total].append((place, key))
        return index

    @cached_property
    def needs_target(self) -> bool:
        return self.who == "target" and any(row.steps for row in self.rows.values())

    @property
    def checks(self) -> list[str]:
        """The attributes that its rows check."""
        return list(dict.fromkeys(row.check.attribute for row in self.rows.values() if row.check))

    def keys_for(self, total: int) -> list[str]:
        candidates = sorted([*self._by_total.get(total, []), *self._by_total.get(None, [])])
        return [key for _, key in candidates if total in self.ranges[key]]

    def reachable(self, total: int) -> list[str]:
        """The rows for a total, and those that they may redirect to."""
        keys = self.keys_for(total)
        for key in keys:
            if see := self.rows[key].see:
                keys.extend(other for other in self.keys_for(see.row) if other not in keys)
        return keys

    def weights(self) -> dict[str, int]:
        """For each row, how many of the dice's outcomes land on it."""
        below = [0, *accumulate(self.dice.ways().values())]

        def ways_under(total: int) -> int:
            return below[min(max(total - self.dice.totals.start, 0), len(below) - 1)]

        return {
            key: ways_under(totals.stop) - ways_under(totals.start) for key, totals in self.ranges.items()
        }
