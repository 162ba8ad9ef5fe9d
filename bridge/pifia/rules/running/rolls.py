"""A case's throws: their names, the real dice that replace them, and making each of them once."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from pifia.rules.case import Progress
from pifia.rules.draft import Draft, MadeRoll
from pifia_schemas.base import NUMBER_LIMIT, within_limits
from pifia_schemas.effects import Roll
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import impossible_total
from pifia_schemas.formulas import Comparison, Expression, Thrown, expression
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.formulas.tree import operate
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.guards import Guarded, read_entry
from pifia_schemas.pack.questions import Chance
from pifia_schemas.pack.verbs.base import Rolled, Verb
from pifia_schemas.pack.verbs.stage import Keep

# The dice of a guard in a row, and those of one that chooses the table. They are numbered apart, so that a
# recorded roll keeps its names when it is played again with its table named.
COMPARISON, CHOICE = "comparison", "guard"


def roll_key(scope: str, place: str, slot: str, rolled: Rolled, who: str | None = None) -> str:
    """Rolls with the same key are one throw. `scope` is the row's table roll, or the condition's turn."""
    if not rolled.shared:
        return f"{place}#{slot}"
    key = f"{scope}|{rolled.name}|{rolled.formula}"
    # The same words may mean another token's attribute, or another check's margin.
    relative = "@self." in str(rolled.formula) or "@margin" in str(rolled.formula)
    return f"{key}|{place.rpartition('/')[0]}|{who}" if relative else key


def damage_key(topic: str) -> str:
    return f"{topic}#damage"


def chance_rolls(question: str, chance: Chance) -> tuple[Rolled, Rolled]:
    return Rolled(question, chance.roll, shared=True), Rolled(
        f"{question}_goal", chance.at_least, shared=True
    )


def guard_rolls(pack: Pack, guard: Guarded, name: str = COMPARISON) -> Iterator[tuple[str, Rolled]]:
    """Each formula that a guard may need, with its slot."""
    for key, index, entry in guard.entries():
        fact = read_entry(entry)
        if isinstance(fact, Comparison):
            yield f"{key}.{index}.left", Rolled(name, fact.left.text)
            yield f"{key}.{index}.right", Rolled(name, fact.right.text)
        elif entry in pack.questions and (chance := pack.questions[entry].chance):
            yield from ((entry, rolled) for rolled in chance_rolls(entry, chance))


def step_rolls(pack: Pack, step: Verb) -> Iterator[tuple[str, Rolled]]:
    """Each formula that a step may need, with its slot: its own, and those of what it names."""
    if step.is_guarded:
        yield from guard_rolls(pack, step)
    yield from step.formulas(pack.settings).items()
    for _, kind, name in step.names():
        if kind == "list" and name in pack.lists:
            yield "detail", Rolled(name, pack.lists[name].die, shared=True)
        elif kind == "condition" and step.puts_on and name in pack.conditions:
            for attribute, amount in pack.conditions[name].modifiers.items():
                yield f"modifiers.{attribute}", Rolled("modifier", amount)


class Foreseen(NamedTuple):
    """A throw that may come to be made. `below` is the rest of its place, under a row or a list of steps."""

    below: str
    slot: str
    rolled: Rolled
    who: str | None


def foreseen(below: str, rolls: Iterable[tuple[str, Rolled]], who: str | None = None) -> list[Foreseen]:
    """Those of the formulas that throw dice."""
    return [
        Foreseen(below, slot, rolled, who) for slot, rolled in rolls if formula(rolled.formula).throws_dice
    ]


def foreseen_in(pack: Pack, steps: Sequence[Verb], below: str = "") -> Iterator[Foreseen]:
    """All that these steps, and those nested in them, may throw."""
    for index, step in enumerate(steps):
        yield from foreseen(f"{below}/{index}", step_rolls(pack, step), step.who)
        for key, branch in step.branches().items():
            yield from foreseen_in(pack, branch, f"{below}/{index}/{key}")


@dataclass(slots=True)
class Rolls:
    progress: Progress
    draft: Draft

    def accept(self, given: dict[str, int]) -> None:
        """Takes an event's real dice. Each is checked as soon as it can be, even if its step has to wait."""
        for name, total in given.items():
            if name in self.progress.formulas:
                _require(name, expression(self.progress.formulas[name], LARGEST_DIE), total)
            self.progress.given.setdefault(name, total)

    def reserve(self, scope: str, place: str, throws: Iterable[Foreseen]) -> None:
        """Names rolls before their steps run, so that the names don't depend on what has to wait."""
        for below, slot, rolled, who in throws:
            self.reserve_one(roll_key(scope, place + below, slot, rolled, who), rolled)

    def reserve_guard(self, place: str, guard: Guarded) -> None:
        """For a guard that chooses the table."""
        self.reserve("", place, foreseen("", guard_rolls(self.draft.pack, guard, CHOICE)))

    def reserve_one(self, key: str, rolled: Rolled) -> None:
        read = formula(rolled.formula)
        if read.throws_dice and key not in self.progress.names:
            name = self.name(key, rolled.name)
            if not read.references:
                self.progress.formulas[name] = read.text
                self._given(name, read)

    def name(self, key: str, wanted: str) -> str:
        """Rolls that would share a name are numbered: `turns`, `turns_2`."""
        names = self.progress.names
        if key not in names:
            taken, name, count = set(names.values()), wanted, 1
            while name in taken:
                count += 1
                name = f"{wanted}_{count}"
            names[key] = name
        return names[key]

    def total(self, key: str, wanted: str, dice: Expression, token: str | None = None) -> int:
        """Makes and reports a roll, unless the case has made it already."""
        if key not in self.progress.totals:
            name = self.name(key, wanted)
            given = self._given(name, dice)
            thrown = self.draft.throw(dice) if given is None else Thrown(given)
            self.report(key, MadeRoll(name, dice.text, thrown, token))
        return self.progress.totals[key]

    def twice(self, key: str, wanted: str, dice: Expression, token: str | None, keep: Keep) -> int:
        """Whoever throws real dice with advantage reports the one that they kept, so that one stands."""
        first, name = self.total(key, wanted, dice, token), self.progress.names[key]
        if name in self.progress.given and f"{name}_again" not in self.progress.given:
            return first
        return operate(keep, first, self.total(f"{key}#again", f"{name}_again", dice, token))

    def report(self, key: str, roll: MadeRoll) -> None:
        total = within_limits(roll.thrown.total)
        if total != roll.thrown.total:
            roll = roll._replace(thrown=roll.thrown._replace(total=total))
        self.progress.totals[key] = total
        self.draft.rolls.append(roll)

    def _given(self, name: str, dice: Expression) -> int | None:
        total = self.progress.given.get(name)
        if total is None or not dice.dice or _can_show(dice, total):
            return total
        if self.draft.event.rolls.get(name) == total:
            _require(name, dice, total)
        # It came with an earlier event, before its dice were known. Refusing the answer wouldn't mend that.
        del self.progress.given[name]
        self.draft.warn("impossible_earlier", formula=dice.text, total=total)
        return self._given_now(name, dice)

    def _given_now(self, name: str, dice: Expression) -> int | None:
        total = self.draft.event.rolls.get(name)
        if total is not None:
            _require(name, dice, total)
            self.progress.given[name] = total
        return total


def part_names(name: str, parts: Sequence[object]) -> list[str]:
    """What real dice can call each part of typed damage, but the first: that one is the rest of the total."""
    return [f"{name}_part_{number}" for number in range(2, len(parts) + 1)]


def totals_by_name(rolls: Iterable[Roll]) -> dict[str, int]:
    """As `rolls` would have to give them for the same result."""
    totals = {}
    for roll in rolls:
        totals[roll.name] = roll.total
        parts = roll.parts or []
        totals.update(zip(part_names(roll.name, parts), (part.amount for part in parts[1:]), strict=True))
    return totals


def _can_show(dice: Expression, total: int) -> bool:
    """A throw that passes the limits is reported as the limit, so that total must be taken back."""
    at_the_limit = abs(total) == NUMBER_LIMIT and total in map(within_limits, dice.bounds)
    return at_the_limit or dice.can_show(total)


def _require(name: str, dice: Expression, total: int) -> None:
    if _can_show(dice, total):
        return
    if dice.plain:
        raise impossible_total(f"rolls.{name}", dice.text, total, dice.plain.totals)
    raise InvalidError("formula.cannot_show", field=f"rolls.{name}", formula=dice.words(), total=total)
