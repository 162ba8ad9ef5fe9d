"""Which runs can be merged: those that differ in nothing that their remaining tasks read."""

from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from pifia.rules.instances import Instance
from pifia.rules.odds.shortcuts import overlaps
from pifia.rules.running import footprints
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.runner import Runner
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import RowTask, Task
from pifia_schemas.pack import Pack, places
from pifia_schemas.pack.guards import OpenFact, read_entry


class _Needs(NamedTuple):
    """What a stack of tasks reads, whoever it belongs to."""

    things: frozenset[str]
    shared_rolls: tuple[str, ...]
    margins: tuple[int, ...]
    """The tasks that read their check's margin, by their index in the stack."""
    totals: tuple[int, ...]
    has_overlapping_rows: bool


class Merger:
    def __init__(self, pack: Pack) -> None:
        """`pack` has only the tables that can come up."""
        self._pack = pack
        self._by_task: dict[str, frozenset[str]] = {}
        self._by_stack: dict[tuple[str, ...], _Needs] = {}
        self._anywhere: frozenset[str] | None = None
        self._overlapping = {name for name, table in pack.tables.items() if overlaps(table)}

    def key(self, runner: Runner) -> Hashable:
        stack, attempt = runner.stack, runner.attempt
        if not stack:
            return None
        where = tuple([task.place for task in stack])
        needs = self._needs_of(runner, where)
        things, progress = needs.things, attempt.progress
        return (
            where,
            runner.held,
            "hp" in things and frozenset(progress.hp.items()),
            "dies" in things and attempt.dead,
            "damage" in things and progress.totals.get("#damage"),
            "row check" in things
            and frozenset((p, m < 0) for p, m in progress.margins.items() if "check/" in p),
            needs.has_overlapping_rows and attempt.rows_seen,
            tuple([progress.totals.get(key) for key in needs.shared_rolls]),
            tuple([stack[index].frame.margin for index in needs.margins]),
            tuple([stack[index].frame.total for index in needs.totals]),
            bool(progress.changes)
            and frozenset(
                c for c in progress.changes.items() if f"attribute.{c[0].partition('/')[0]}" in things
            ),
            tuple(
                [
                    _essence(i)
                    for i in attempt.draft.changes.instances.values()
                    if i.live and _matters(i, things)
                ]
            ),
        )

    def touches_hp(self, runner: Runner) -> bool:
        return (
            bool(runner.stack)
            and "hp" in self._needs_of(runner, tuple([t.place for t in runner.stack])).things
        )

    def _needs_of(self, runner: Runner, where: tuple[str, ...]) -> _Needs:
        if where not in self._by_stack:
            self._by_stack[where] = self._needs(runner.attempt, runner.stack)
        return self._by_stack[where]

    def _needs(self, attempt: Attempt, stack: list[Task]) -> _Needs:
        each = [self._things(attempt, task) for task in stack]
        things = frozenset[str]().union(*each)
        return _Needs(
            things | self._read_anywhere(attempt, stack[-1]) if "*" in things else things,
            tuple(thing.removeprefix("shared.") for thing in sorted(things) if thing.startswith("shared.")),
            tuple(index for index, own in enumerate(each) if "margin" in own),
            tuple(index for index, own in enumerate(each) if "total" in own),
            # Only where rows overlap can one come up twice, and so be passed over for having been seen.
            any(isinstance(task, RowTask) and task.frame.tables[-1] in self._overlapping for task in stack),
        )

    def _things(self, attempt: Attempt, task: Task) -> frozenset[str]:
        """A row's are its own and those of the rows that it redirects to, each worked out only once."""
        known, pending = self._by_task, [task]
        while task.place not in known:
            redirects = _redirects(pending[-1])
            if unknown := [row for row in redirects if row.place not in known]:
                pending += unknown
            else:
                last = pending.pop()
                known[last.place] = self._own_things(attempt, last).union(
                    *(known[r.place] for r in redirects)
                )
        return known[task.place]

    def _own_things(self, attempt: Attempt, task: Task) -> frozenset[str]:
        if isinstance(task, RowTask) and task.row.see:
            task = replace(task, table=task.table.with_rows({task.key: task.row}))
        footprint = task.footprint_with_sequels(Stage(attempt, task.frame, task.place, task.who))
        things = {what for _, what in footprint.reads}
        # Whether damage takes its victim down depends on the hit points, though it doesn't read them.
        things |= {what for _, what in footprint.changes if what == "hp"}
        # Whether a check sets off an `on_expire` depends on the run, and this is kept for all of them.
        if any(what.startswith("roll.") for what in things) and any(
            c.on_expire for c in self._pack.conditions.values()
        ):
            things.add("*")
        return frozenset(things)

    def _read_anywhere(self, attempt: Attempt, task: Task) -> frozenset[str]:
        """For a task that leads to steps that aren't known yet: all that any step of the pack reads."""
        if self._anywhere is None:
            view, things = Stage(attempt, task.frame, task.place), {"hp", "dies"}
            for _, step, _ in places.steps(self._pack):
                things |= {what for _, what in footprints.of_step(view, "", step, None).reads}
            for _, formula, _ in places.formulas(self._pack):
                things |= {
                    f"attribute.{name.partition('.')[2]}" if "." in name else name
                    for name in formula.references
                }
            for _, entry, _ in places.entries(self._pack):
                fact = read_entry(entry)
                things |= {f"condition.{fact.name}"} if isinstance(fact, OpenFact) else set()
            things |= {f"modifier.{name}" for table in self._pack.tables.values() for name in table.checks}
            self._anywhere = frozenset(things - {"row check"})
        return self._anywhere


def _redirects(task: Task) -> list[Task]:
    if not (isinstance(task, RowTask) and task.row.see):
        return []
    return [RowTask.of(task.frame, task.table, key) for key in task.table.keys_for(task.row.see.row)]


def _matters(instance: Instance, things: frozenset[str]) -> bool:
    changes = footprints.of_condition(None, instance.condition, instance.rule).changes
    return any(what in things for _, what in changes) or any(
        f"roll.{d.until}" in things for d in instance.doses
    )


def _essence(instance: Instance) -> Hashable:
    """Its timers are left out, since no turn passes."""
    untils = tuple((dose.until, dose.is_over) for dose in instance.doses)
    remembered = (instance.damage, instance.doses[-1].cause) if instance.rule.on_expire else None
    modifiers = tuple(instance.doses[-1].modifiers.values())
    return instance.token, instance.condition, instance.value, modifiers, untils, remembered
