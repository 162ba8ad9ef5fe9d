"""The units of work that the runner takes: a step, a row, and what they lead to."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from pifia.rules.instances import Instance
from pifia.rules.running import footprints
from pifia.rules.running.attempt import NO_WEAPON, Attempt, Frame, HitSource
from pifia.rules.running.footprints import Footprint
from pifia.rules.running.guards import holds, row_check_rolls
from pifia.rules.running.rolls import Foreseen, foreseen, foreseen_in, guard_rolls
from pifia.rules.running.stage import MAX_DEPTH, Stage
from pifia.rules.running.view import Nobody
from pifia_schemas.pack import Pack
from pifia_schemas.pack.tables import Row, Table
from pifia_schemas.pack.verbs.base import Verb, Who, with_nested
from pifia_schemas.remembered import remembered

MAX_HOOKS = 5_000
"""Places that lead to conditions' steps, in one case. Only conditions that set each other off get near it."""

_SEE = "/see"
"""What sets a row's own place apart from those of its steps."""


@dataclass
class Task:
    """`run` happens once in a case. The other methods are called again in every attempt."""

    place: str
    frame: Frame

    @property
    def who(self) -> Who | None:
        return None

    def arrive(self, stage: Stage) -> bool:
        """Called first, whether or not it has run. False passes over it altogether."""
        return True

    def run(self, stage: Stage) -> None:
        """It may raise `Waiting`, but only before it has had any effect."""

    def sequels(self, stage: Stage) -> Sequence["Task"]:
        """What follows from it, once it has run."""
        return ()

    def footprint(self, stage: Stage) -> Footprint:
        return Footprint()

    def footprint_with_sequels(self, stage: Stage) -> Footprint:
        """What later tasks must keep clear of while it waits."""
        return self.footprint(stage)


@dataclass
class StepTask(Task):
    step: Verb

    @property
    def who(self) -> Who | None:
        return self.step.who

    def arrive(self, stage: Stage) -> bool:
        if self.step.is_switched_off(stage.settings):
            return False
        # Without the damage it can't run, so its guards would ask questions that lead nowhere.
        return not (
            stage.progress.skipped
            and stage.damage_was_skipped
            and footprints.reads_the_hit(stage.pack, self.step)
        )

    def run(self, stage: Stage) -> None:
        try:
            if not self.step.is_guarded or holds(stage, self.step):
                stage.play(self.step)
        except Nobody:
            told = f"nobody/{self.who}"
            if self.who in ("nearest_ally", "behind_target") and told not in stage.progress.done:
                stage.progress.done.add(told)
                stage.draft.note(f"nobody_{self.who}")

    def sequels(self, stage: Stage) -> Sequence[Task]:
        try:
            return self._sequels(stage)
        except Nobody:  # It acted on whoever caused its condition, and a newer dose of that has no cause.
            return ()

    def _sequels(self, stage: Stage) -> Sequence[Task]:
        progress, place = stage.progress, self.place
        if place in progress.killed:
            stage.attempt.dead |= {stage.subject().id}
        if place in progress.tables:
            return rows_of(stage, stage.subject().id)
        if place in progress.margins:
            margin = progress.margins[place]
            key = "passed" if margin >= 0 else "failed"
            frame = self.frame._replace(subject=stage.subject().id, margin=margin)
            return [
                *hooks_of(stage, "on_expire"),
                *step_tasks(f"{place}/{key}", frame, self.step.branches()[key]),
            ]
        if place in progress.inflicted and self._should_remember_damage(stage):
            return [RememberDamage(f"{place}/damage", self.frame, progress.inflicted[place])]
        return ()

    def _should_remember_damage(self, stage: Stage) -> bool:
        """An action has no hit. If its condition needs one later, the GM is asked then."""
        instance = stage.draft.instance(stage.progress.inflicted[self.place])
        is_the_attacks = stage.case.kind == "roll" and not self.frame.instance
        if instance is None or (self.frame.hit.damage is None and not is_the_attacks):
            return False
        for hook in instance.rule.hooks().values():
            if any(footprints.reads_the_hit(stage.pack, step) for step in with_nested(hook)):
                return True
        return bool(instance.rule.removal_hurts)

    def footprint(self, stage: Stage) -> Footprint:
        return footprints.of_step(stage, self.place, self.step, self.frame.subject)

    def footprint_with_sequels(self, stage: Stage) -> Footprint:
        return footprints.with_sequels(stage, self.place, self.step, self.frame.subject)


@dataclass
class RememberDamage(Task):
    """Notes the hit's damage on a condition that needs it. It is apart so that the condition never waits."""

    instance: str

    def run(self, stage: Stage) -> None:
        instance = stage.draft.instance(self.instance)
        if instance:
            ours = [dose.number for dose in instance.doses if dose.origin == stage.case.id]
            stage.draft.keep(instance.with_doses(ours, damage=stage.hit().total))

    def footprint(self, stage: Stage) -> Footprint:
        # The condition's own steps must not run before it has the damage that they read.
        instance = stage.draft.instance(self.instance)
        acting = instance and instance.rule.hooks()
        changes = [(instance.token, f"condition.{instance.condition}")] if instance and acting else []
        return Footprint(frozenset([(None, "damage")]), frozenset(changes))


@dataclass
class RowTask(Task):
    """Reads a row out, and follows its `see` or else plays its steps."""

    table: Table
    key: str
    row: Row
    redirected: bool = False

    @classmethod
    def of(cls, frame: Frame, table: Table, key: str, *, redirected: bool = False) -> "RowTask":
        row = table.rows[key]
        if row.check is not frame.check:
            frame = frame._replace(check=row.check)
        return cls(f"{frame.scope}{key}{_SEE}", frame, table, key, row, redirected)

    def arrive(self, stage: Stage) -> bool:
        if self.place in stage.attempt.rows_seen:  # Rows may overlap, and one may redirect to another.
            return False
        stage.attempt.rows_seen |= {self.place}
        draft = stage.draft
        text = self.row.say(draft.lang)
        if self.redirected:
            draft.note("instead", text=text)
        elif self.frame.scope:
            draft.note("nested_row", table=self.table.name, total=self.frame.total, text=text)
        else:
            draft.lines.append(text)
        return True

    def run(self, stage: Stage) -> None:
        if see := self.row.see:
            with suppress(Nobody):
                if holds(stage, see):
                    stage.progress.redirected.add(self.place)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        see = self.row.see
        if see is None or self.place not in stage.progress.redirected:
            return step_tasks(self.place.removesuffix(_SEE), self.frame, self.row.steps)
        if not self.frame.scope:
            stage.draft.redirected_to = see.row
        return [
            RowTask.of(self.frame, self.table, key, redirected=True) for key in self.table.keys_for(see.row)
        ]

    def footprint(self, stage: Stage) -> Footprint:
        see = self.row.see
        return footprints.of_guard(stage, self.place, see, None, self.frame.subject) if see else Footprint()

    def footprint_with_sequels(self, stage: Stage) -> Footprint:
        keys = [self.key, *(self.table.reachable(self.row.see.row) if self.row.see else ())]
        parts = []
        for task in (RowTask.of(self.frame, self.table, key) for key in keys):
            view = Stage(stage.attempt, task.frame, task.place)
            steps = footprints.of_steps(
                view, task.place.removesuffix(_SEE), task.row.steps, self.frame.subject
            )
            parts += [task.footprint(view), steps]
        return Footprint().joined(*parts)


def step_tasks(place: str, frame: Frame, steps: Sequence[Verb]) -> list[Task]:
    return [StepTask(f"{place}/{index}", frame, step) for index, step in enumerate(steps)]


def reserve_rolls(stage: Stage, place: str, frame: Frame, steps: Sequence[Verb]) -> None:
    stage.rolls.reserve(frame.scope, place, foreseen_in(stage.pack, steps))


def rows_of(stage: Stage, subject: str | None) -> list[Task]:
    """Those that the table rolled at the stage's place has landed on."""
    table_id, total, landing = stage.progress.tables[stage.place]
    table, scope = stage.pack.tables[table_id], stage.place and f"{stage.place}/"
    tables, depth = (*stage.frame.tables, table_id), stage.frame.depth + 1
    frame = stage.frame._replace(
        subject=subject, scope=scope, tables=tables, depth=depth, total=total, margin=None
    )
    keys, throws = _landed_on(stage.pack, table_id, landing)
    if not keys:
        stage.draft.note("nested_gap" if scope else "gap", table=table.name, total=total)
    stage.rolls.reserve(scope, scope, throws)
    return [RowTask.of(frame, table, key) for key in keys]


@remembered
def _landed_on(pack: Pack, table_id: str, total: int) -> tuple[list[str], list[Foreseen]]:
    """The rows for that total, and all that they, or those that they redirect to, may throw."""
    table, throws = pack.tables[table_id], list[Foreseen]()
    for key in table.reachable(total):
        row = table.rows[key]
        if row.check:
            throws += foreseen(key + _SEE, row_check_rolls(pack, row.check))
        if row.see:
            throws += foreseen(key + _SEE, guard_rolls(pack, row.see))
        throws += foreseen_in(pack, row.steps, key)
    return table.keys_for(total), throws


def frame_of(attempt: Attempt, outer: Frame, place: str, instance: Instance) -> Frame:
    """For a condition's steps: `self` and the target are its bearer, and the attacker whoever caused it."""
    dose = instance.doses[-1]
    attempt.token(instance.token, instance.token_name)
    if dose.cause:
        attempt.token(dose.cause, dose.cause_name)
    return Frame(
        attacker=dose.cause,
        target=instance.token,
        subject=instance.token,
        hit=HitSource(dose.cause or instance.token, dose.weapon or NO_WEAPON, dose.damage, topic=instance.id),
        scope=f"{place}/",
        tables=outer.tables,
        depth=outer.depth + 1,
        instance=instance.id,
        hidden=instance.hidden or outer.hidden,
        first_turn=outer.first_turn,
    )


def hooks_of(stage: Stage, key: str) -> list[Task]:
    """That list of steps, for each of the instances that follow on from the stage's place."""
    tasks: list[Task] = []
    for instance_id in stage.progress.instances.get(stage.place, ()):
        # If the event that put it on has been undone since, what is left of its steps goes with it.
        instance = stage.draft.instance(instance_id)
        steps = instance.rule.hooks().get(key) if instance else None
        if instance is None or steps is None:
            continue
        if stage.frame.depth >= MAX_DEPTH or len(stage.progress.instances) > MAX_HOOKS:
            stage.draft.warn("too_deep", limit=MAX_DEPTH, name=instance.rule.name)
            continue
        stage.draft.mention(instance)
        place = f"{stage.place}/{instance.id}"
        frame = frame_of(stage.attempt, stage.frame, place, instance)
        reserve_rolls(stage, place, frame, steps)
        tasks += step_tasks(place, frame, steps)
    return tasks
