"""Tables and their rows."""

from bisect import bisect_left
from collections import defaultdict
from functools import cached_property
from itertools import accumulate
from typing import Annotated, get_args

from pydantic import AfterValidator, Field

from pifia_schemas.base import Model, Number, Trigger
from pifia_schemas.dice import Formula, parse
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, Spread, expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.lang import Lang
from pifia_schemas.pack.amounts import Figure, formula
from pifia_schemas.pack.guards import Guarded, Role
from pifia_schemas.pack.steps import Steps
from pifia_schemas.pack.values import Name, RangeKey, Text, key_range

TRIGGERS: tuple[Trigger, ...] = get_args(Trigger)

# Exports hold the number of ways to roll a row, which JavaScript must be able to count exactly.
MAX_TABLE_OUTCOMES = 10**12
_NARROW = 20


def table_dice(text: str) -> Formula:
    """A plain sum of dice that a table can be rolled with."""
    roll = parse(text, LARGEST_DIE)
    dice = sum(pool.count for pool in roll.pools)
    if not dice:
        raise InvalidError("errors.no_dice", text=roll.text)
    if roll.outcomes > MAX_TABLE_OUTCOMES or (dice > 1 and len(roll.totals) > 2000):
        raise InvalidError("pack.too_many_outcomes", text=roll.text)
    return roll


def _table_roll(text: str) -> str:
    roll = expression(text, LARGEST_DIE)
    if not roll.dice and not roll.references:
        raise InvalidError("errors.no_dice", text=roll.text)
    return table_dice(roll.text).text if roll.plain else roll.text


class Redirect(Guarded):
    """Play another row instead of this one's steps."""

    row: Number


class RowCheck(Model):
    """Makes the fact `check_failed` available to the row's steps."""

    attribute: Name
    at_least: Figure


class Row(Model):
    """A row with text and no steps is only announced."""

    name: Text | None = None
    text: Text
    see: Redirect | None = None
    check: RowCheck | None = None
    steps: Steps = Field(default_factory=list)

    def heading(self, lang: Lang) -> str:
        name = self.name.say(lang) if self.name else ""
        return f"{name}." if name and name[-1] not in ".:!?…" else name

    def say(self, lang: Lang) -> str:
        return f"{self.heading(lang)} {self.text.say(lang)}".strip()


class Table(Guarded):
    """Rows may leave gaps, and rows that overlap all apply. Its guards say when its triggers choose it."""

    name: Text
    roll: Annotated[str, AfterValidator(_table_roll)]
    add: Figure = Field(default=0, description="Added to the roll, such as `@attacker.luck`.")
    clamp: bool = Field(default=False, description="A total past either end takes the nearest row.")
    who: Role = Field(default="attacker", description="Whom the steps act on, unless they name another.")
    on: list[Trigger] = Field(default_factory=list, description="What rolls on this table.")
    rows: Annotated[dict[RangeKey, Row], Field(min_length=1)]

    @property
    def formula(self) -> Expression:
        return expression(self.roll, LARGEST_DIE)

    @property
    def dice(self) -> Formula | None:
        """Its roll as a plain sum of dice, if it is one."""
        return self.formula.plain

    @cached_property
    def span(self) -> range:
        """From the lowest total that has a row to the highest."""
        return range(min(r.start for r in self.ranges.values()), max(r.stop for r in self.ranges.values()))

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

    def with_rows(self, rows: dict[str, Row]) -> "Table":
        """Not `model_copy`, which would keep the cached index of the old rows."""
        keys = {name: getattr(self, name) for name in type(self).model_fields}
        return Table.model_construct(self.model_fields_set, **keys | {"rows": rows})

    def landing(self, total: int) -> int:
        """The total whose rows are played."""
        return min(max(total, self.span[0]), self.span[-1]) if self.clamp else total

    def reachable(self, total: int) -> list[str]:
        """The rows for a total, and those that they may redirect to."""
        keys = self.keys_for(total)
        seen = set(keys)
        for key in keys:
            if see := self.rows[key].see:
                others = [other for other in self.keys_for(see.row) if other not in seen]
                seen.update(others)
                keys += others
        return keys

    @property
    def spread(self) -> Spread | None:
        """The chance of each total, with any reference in `add` taken as 0.

        None if the dice themselves depend on a token, or can fall in too many ways to count.
        """
        if self.formula.references:
            return None
        add = formula(self.add)
        try:
            rolled = Spread(self.dice.ways(), self.dice.outcomes) if self.dice else self.formula.spread
            return (
                rolled.combined("+", add.filled(dict.fromkeys(add.references, 0)).spread)
                if self.add
                else rolled
            )
        except InvalidError:
            return None

    def weights(self) -> dict[str, int]:
        """For each row, how many of the `spread`'s outcomes land on it. It is empty if there is no spread."""
        spread = self.spread
        if spread is None:
            return {}
        totals, below = [self.landing(total) for total in spread.ways], [0, *accumulate(spread.ways.values())]
        return {
            key: below[bisect_left(totals, covered.stop)] - below[bisect_left(totals, covered.start)]
            for key, covered in self.ranges.items()
        }
