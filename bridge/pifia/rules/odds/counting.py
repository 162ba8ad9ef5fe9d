"""Exact odds, from the real steps.

The runner plays one task at a time, once for each way that the task's own dice can fall. Runs that no later
task could tell apart are then merged, so the work grows with the sum of the steps' outcomes and not with
their product.
"""

import heapq
from collections import defaultdict
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction

from pifia.rules.odds.duel import Duel
from pifia.rules.odds.merging import Merger
from pifia.rules.odds.shortcuts import redirects_ahead
from pifia.rules.running.runner import Runner
from pifia.rules.running.tasks import RowTask, StepTask, Task
from pifia_schemas.console import OddsQuery
from pifia_schemas.formulas import Expression, Thrown
from pifia_schemas.formulas.spread import TooManyWaysError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.verbs.table import RollOnTable
from pifia_schemas.trying import Duellist, DuelOdds

MAX_RUNS = 200_000
# "Roll twice" doubles the work at each level. After this many rolls on other tables, one that comes back to
# a table that it is already inside is followed only if it is likely enough.
_TABLES_IN_FULL = 30
# Rows that leave many different states behind multiply the work too. After this many runs, each state has to
# be likely enough on its own.
_RUNS_IN_FULL = 2_000
_LIKELY_ENOUGH = Fraction(1, 10_000)

Position = tuple[int, ...]
"""Of a task among its parent's sequels, and so on up. Every task leads only to greater positions."""


@dataclass(slots=True)
class _Branch:
    """All the runs that have come to the same state."""

    runner: Runner
    positions: list[Position]
    """Of each task on the runner's stack."""
    path: tuple[int, ...]
    """Which run of each task first led here. It lists equally likely outcomes in the order of their rows."""
    chance: Fraction = Fraction()
    had: dict[Hashable, Fraction] = field(default_factory=dict)
    """For each outcome, the part of `chance` in which it has happened at least once."""


@dataclass(slots=True)
class _Group:
    """The runs of one task that end alike, counted in whole numbers because fractions are slow."""

    runner: Runner
    path: tuple[int, ...]
    ways: int = 0
    to_attacker: int = 0
    to_target: int = 0


def exact_odds(pack: Pack, query: OddsQuery, lang: Lang, other: Duellist | None = None) -> DuelOdds:
    """The query states whoever suffers the table, and `other` the other one of the two."""
    duel = Duel(pack, query, lang, other)
    count = _Count(duel)
    count.finish()
    outcomes = {
        outcome: count.outcomes[outcome] for outcome in sorted(count.first, key=count.first.__getitem__)
    }
    return duel.odds((count.to_attacker, count.to_target), outcomes, min(Fraction(1), count.cut_off))


class _Count:
    def __init__(self, duel: Duel) -> None:
        self.to_attacker = self.to_target = self.cut_off = Fraction()
        self.outcomes: dict[Hashable, Fraction] = defaultdict(Fraction)
        self.first: dict[Hashable, tuple[tuple[int, ...], int]] = {}
        self._duel, self._merger = duel, Merger(duel.pack)
        self._runs = self._tables = 0
        self._ahead = {name: redirects_ahead(table) for name, table in duel.pack.tables.items()}
        self._waiting: dict[Position, dict[Hashable, _Branch]] = {
            (): {None: _Branch(duel.runner(), [()], (), Fraction(1))}
        }
        self._order: list[Position] = [()]

    def finish(self) -> None:
        """Lowest position first, so that all the ways into a state are merged before it goes on."""
        while self._order:
            branches = self._waiting.pop(heapq.heappop(self._order)).values()
            rolling = [branch for branch in branches if _table_named(branch)]
            self._tables += bool(rolling)
            unlikely = self._tables > _TABLES_IN_FULL and sum(b.chance for b in rolling) < _LIKELY_ENOUGH
            for branch in branches:
                rare = self._runs > _RUNS_IN_FULL and branch.chance < _LIKELY_ENOUGH
                if (unlikely or rare) and _table_named(branch) in branch.runner.stack[-1].frame.tables:
                    self._leave_out(branch)
                else:
                    self._advance(branch)

    def _leave_out(self, branch: _Branch) -> None:
        self.cut_off += branch.chance
        branch.runner.stack.pop()
        hp_is_final = not self._merger.touches_hp(branch.runner)
        _, outcomes = self._duel.results(
            branch.runner.attempt.forked(_Script().throw), hp_is_final=hp_is_final
        )
        self._go_on(
            branch, _Group(branch.runner, branch.path), self._merger.key(branch.runner), Fraction(1), outcomes
        )

    def _advance(self, branch: _Branch) -> None:
        groups: dict[tuple[Hashable, tuple[Hashable, ...], int], _Group] = {}
        hp_was_open = not branch.path or self._merger.touches_hp(branch.runner)
        for number, (runner, script) in enumerate(self._runs_of(branch.runner)):
            # Merged runs keep the hit points of only one, so they are looked at just before that.
            hp_is_final = hp_was_open and not self._merger.touches_hp(runner)
            damage, outcomes = self._duel.results(runner.attempt, hp_is_final=hp_is_final)
            key = (self._merger.key(runner), outcomes, script.outcomes)
            group = groups.get(key) or groups.setdefault(key, _Group(runner, (*branch.path, number)))
            group.ways += script.ways
            group.to_attacker += script.ways * damage[0]
            group.to_target += script.ways * damage[1]
            if script.cut_off:
                self.cut_off += branch.chance * Fraction(script.ways, script.outcomes) * script.cut_off
        for (state, outcomes, total), group in groups.items():
            if group.to_attacker:
                self.to_attacker += branch.chance * Fraction(group.to_attacker, total)
            if group.to_target:
                self.to_target += branch.chance * Fraction(group.to_target, total)
            self._go_on(branch, group, state, Fraction(group.ways, total), outcomes)

    def _runs_of(self, runner: Runner) -> Iterator[tuple[Runner, "_Script"]]:
        """The next task, played once for each way that its dice can fall."""
        script = _Script()
        while True:
            self._runs += 1
            if self._runs > MAX_RUNS:
                raise TooManyWaysError
            fork = Runner(runner.attempt.forked(script.throw), runner.stack.copy(), runner.held)
            fork.advance()
            yield fork, script
            if not script.next():
                return

    def _go_on(
        self,
        branch: _Branch,
        group: _Group,
        state: Hashable,
        chance: Fraction,
        outcomes: tuple[Hashable, ...],
    ) -> None:
        runner, reached = group.runner, branch.chance * chance
        had = self.outcomes
        if runner.stack:
            *earlier, position = branch.positions
            sequels = self._positions(branch.runner.stack[-1], position, runner.stack[len(earlier) :])
            merged = self._branch_at([*earlier, *sequels], state, group)
            merged.path = min(merged.path, group.path)
            merged.chance += reached
            had = merged.had
        for outcome, part in branch.had.items():
            if outcome not in outcomes:
                had[outcome] = had.get(outcome, 0) + part * chance
        for index, outcome in enumerate(outcomes):
            self.first[outcome] = min(self.first.get(outcome, (group.path, index)), (group.path, index))
            had[outcome] = had.get(outcome, 0) + reached

    def _positions(self, parent: Task, position: Position, sequels: list[Task]) -> list[Position]:
        """A row has the same one whether it was rolled or redirected to, so a chain is walked only once."""
        match sequels:
            case [RowTask() as row] if ahead := self._ahead[row.frame.tables[-1]]:
                of_the_roll = position[:-1] if isinstance(parent, RowTask) else position
                return [(*of_the_roll, -ahead[row.key])]
        return [(*position, index) for index in reversed(range(len(sequels)))]

    def _branch_at(self, positions: list[Position], state: Hashable, group: _Group) -> _Branch:
        if positions[-1] not in self._waiting:
            self._waiting[positions[-1]] = {}
            heapq.heappush(self._order, positions[-1])
        return self._waiting[positions[-1]].setdefault(state, _Branch(group.runner, positions, group.path))


def _table_named(branch: _Branch) -> str | None:
    task = branch.runner.stack[-1]
    return task.step.name if isinstance(task, StepTask) and isinstance(task.step, RollOnTable) else None


class _Script:
    """Stands in for the dice, and goes through every way that they can fall as an odometer does."""

    def __init__(self) -> None:
        self._wheels: list[list[tuple[int, int]]] = []
        """For each throw, the totals still to be tried and their ways. The one in use is last."""
        self._rewind()

    def _rewind(self) -> None:
        self._thrown, self.ways, self.outcomes = 0, 1, 1
        self.cut_off: Fraction | int = 0

    def throw(self, formula: Expression) -> Thrown:
        spread = formula.spread
        if self._thrown == len(self._wheels):
            self._wheels.append(list(reversed(spread.ways.items())))
        total, ways = self._wheels[self._thrown][-1]
        self._thrown += 1
        self.ways *= ways
        self.outcomes *= spread.outcomes
        if spread.cut_off:
            self.cut_off += spread.cut_off
        return Thrown(total)

    def next(self) -> bool:
        while self._wheels and len(self._wheels[-1]) == 1:
            self._wheels.pop()
        if self._wheels:
            self._wheels[-1].pop()
        self._rewind()
        return bool(self._wheels)
