"""Working through a case's tasks, and asking what they lack."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from zlib import crc32

from pifia.rules.case import Case
from pifia.rules.draft import Draft
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.facts import MissingFact, Waiting
from pifia.rules.running.footprints import Footprint
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import Task
from pifia_schemas.effects import Question
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import FormulaError, Thrown
from pifia_schemas.pack.names import with_only_tables_for
from pifia_schemas.pack.verbs.base import Verb


@dataclass(slots=True)
class Runner:
    """It keeps its own stack, so no chain of rows or tables can be too long for Python's."""

    attempt: Attempt
    stack: list[Task]
    """The next task is last."""
    held: Footprint | None = None
    """Of all the tasks so far that are waiting."""

    def advance(self) -> None:
        """Deals with the next task."""
        task, attempt = self.stack.pop(), self.attempt
        stage = Stage(attempt, task.frame, task.place, task.who)
        if task.arrive(stage) and (task.place in attempt.progress.done or self._run(task, stage)):
            self.stack += reversed(task.sequels(stage))

    def _run(self, task: Task, stage: Stage) -> bool:
        if self.held and self.held.conflicts_with(task.footprint(stage)):
            self._ask_ahead(task)
            self._hold(task, stage)
            return False
        try:
            task.run(stage)
        except Waiting as waiting:
            self._wait(task, stage, waiting.missing)
            return False
        except FormulaError as error:
            # Refusing the event would stop every turn for as long as a condition's formula went wrong.
            stage.draft.warn("cannot_work_out", problem=error)
        self.attempt.progress.done.add(task.place)
        return True

    def _ask_ahead(self, task: Task) -> None:
        """Rehearses a task that is held back, on a copy, so that the GM gets all the questions at once."""
        copy = self.attempt.forked(lambda dice: Thrown(dice.bounds[0]))
        try:
            task.run(Stage(copy, task.frame, task.place, task.who))
        except Waiting as waiting:
            if not any(fact.key in copy.progress.skipped for fact in waiting.missing):
                self.attempt.missing.update((fact.key, fact) for fact in waiting.missing)
        except InvalidError:
            pass  # It went by values that may yet change. The real run will say if it is still wrong.

    def _wait(self, task: Task, stage: Stage, missing: Sequence[MissingFact]) -> None:
        attempt = self.attempt
        skipped = [fact for fact in missing if fact.key in attempt.progress.skipped]
        if skipped:
            # The task is dropped and holds nothing up, except that nobody knows whether it would have killed.
            changes = task.footprint(stage).changes
            attempt.undecided += tuple((whose, skipped[0]) for whose, what in changes if what == "dies")
        else:
            attempt.missing.update((fact.key, fact) for fact in missing)
            self._hold(task, stage)

    def _hold(self, task: Task, stage: Stage) -> None:
        self.held = task.footprint_with_sequels(stage).joined(self.held or Footprint())


def play(attempt: Attempt, tasks: Sequence[Task]) -> None:
    """Runs every task that has not run and can. Then asks what is newly needed, and withdraws what isn't."""
    case, draft = attempt.case, attempt.draft
    attempt.rolls.accept(draft.event.rolls)
    runner = Runner(attempt, list(reversed(tasks)))
    while runner.stack:
        runner.advance()

    draft.attacker_name = case.tokens[case.actor].label if case.actor else None
    draft.target_name = case.tokens[case.target].label if case.target else None
    for key in list(case.questions):
        if key not in attempt.missing:
            draft.withdrawn.append(case.questions.pop(key).id)
    for key, missing in attempt.missing.items():
        if key not in case.questions:
            case.questions[key] = _question(missing, draft)
            draft.questions.append(case.questions[key])
    case.visibility = draft.visibility
    if case.questions or draft.parent:
        draft.changes.case = _to_save(case, draft)


def _to_save(case: Case, draft: Draft) -> Case:
    """It keeps the rules that it began with, but of the tables only what it may still play."""
    pack, rolled = case.pack, case.progress.tables.get("")
    rows, whole = {}, []
    if rolled:
        rows = {rolled[0]: pack.tables[rolled[0]].reachable(rolled[2])}
    elif case.table:
        whole = [case.table]
    elif case.kind == "roll":
        triggers = [case.trigger] if case.trigger else [f"{case.attack}-critical", f"{case.attack}-fumble"]
        whole = [table for trigger in triggers for table in pack.candidates(trigger)]
    whole += [table for place, (table, _, _) in case.progress.tables.items() if place]
    action = pack.actions.get(case.action or "")
    steps: list[Verb] = list(action.steps) if action else []
    # A condition keeps its own steps, which may name tables that the pack's steps for it don't.
    for instance in map(draft.instance, {i for ids in case.progress.instances.values() for i in ids}):
        steps += (step for hook in instance.rule.hooks().values() for step in hook) if instance else ()
    return replace(case, pack=with_only_tables_for(pack, whole, rows, steps))


def _question(missing: MissingFact, draft: Draft) -> Question:
    # Clients name an answer, and its receipt, after the question. A fresh journal counts from 1 again.
    salt = crc32(draft.event.event_id.encode())
    options = missing.options
    return Question(
        id=f"q{draft.seq}.{len(draft.questions) + 1}.{salt:08x}",
        fact=missing.fact,
        token=missing.token,
        type=missing.type,
        options=None if options is None else list(options),
        labels=None if options is None else list(options.values()),
        text=missing.text,
        context=draft.context,
        title=draft.title,
        attacker_name=draft.attacker_name,
        target_name=draft.target_name,
    )
