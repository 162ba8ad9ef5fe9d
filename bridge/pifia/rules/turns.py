"""A `turn` event: one turn ends and the next starts, and conditions act and run down at each."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

from pifia.rules import conditions
from pifia.rules.bearing import abilities, totals_of
from pifia.rules.case import Case, Turn
from pifia.rules.draft import Draft
from pifia.rules.instances import Dose, Instance
from pifia.rules.running import footprints
from pifia.rules.running.attempt import Attempt, Frame, HitSource
from pifia.rules.running.footprints import EVERYTHING, Footprint
from pifia.rules.running.runner import play
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import Task, frame_of, hooks_of
from pifia_schemas.errors import ConflictError
from pifia_schemas.events import TurnEvent
from pifia_schemas.lang import say
from pifia_schemas.pack.conditions import Recovery
from pifia_schemas.pack.verbs.base import Rolled
from pifia_schemas.pack.verbs.stage import Moment
from pifia_schemas.text.conditions import roll_effects
from pifia_schemas.text.phrases import listed

NOBODYS_FRAME = Frame(None, None, None, HitSource(None))
# Rolls are numbered as their steps come up, so conditions' steps must come up in order. See `Touches`.
_IN_ORDER = Footprint(frozenset([(None, "tables")]), frozenset([(None, "tables")]))


def turn(draft: Draft, event: TurnEvent) -> None:
    if event.next:
        raise ConflictError("tracker.no_tracker", field="next")
    draft.round = event.round
    draft.changes.turn = Turn(
        active=event.active, started=draft.seq, recovering=[], order=event.order, round=event.round
    )
    case = Case(
        id=event.event_id,
        kind="turn",
        pack=draft.pack,
        visibility="public",
        context=event.context,
        tokens={token.id: token for token in event.tokens or []},
        ending=draft.state.turn(event.order),
        starting=draft.changes.turn,
    )
    resume(Attempt.at(case, draft))
    draft.quiet = len(draft.lines) == 1 and not (draft.effects or draft.questions or draft.warnings)


def resume(attempt: Attempt) -> None:
    draft, ending, starting = attempt.draft, attempt.case.ending, attempt.case.starting
    assert ending
    assert starting
    draft.title = draft.say("turn")
    names = [_name(attempt, token) for token in starting.active]
    draft.lines.append(
        draft.say("turn_of", tokens=listed(draft.lang, names)) if names else draft.say("turn_of_nobody")
    )
    # What is put on as the old turn ends is there in time for the new one.
    before = NOBODYS_FRAME._replace(first_turn=starting.started)
    tasks = [
        Ending("ending", before, ending, starting.started),
        Counting("turn_end", before, ending, starting.started, "turn_end"),
        Counting("turn_start", NOBODYS_FRAME, starting, starting.started, "turn_start"),
        *(
            Starting(f"starting/{n}", NOBODYS_FRAME, starting, starting.started, token)
            for n, token in enumerate(starting.active)
        ),
    ]
    play(attempt, tasks)


def _name(attempt: Attempt, token: str) -> str:
    if token in attempt.case.tokens:
        return attempt.case.tokens[token].label
    borne = attempt.draft.conditions(token)
    return borne[-1].token_name if borne else token


@dataclass
class _Phase(Task):
    """A part of the event that leads to a task for each of some instances."""

    turn: Turn
    seq: int
    """The event's own."""

    def instances(self, stage: Stage, found: Iterable[Instance]) -> list[Instance]:
        """Those found in an earlier attempt stay, since they may have ended with steps still to finish."""
        ids = dict.fromkeys([*stage.progress.instances.get(self.place, ()), *(i.id for i in found)])
        if ids:
            stage.progress.instances[self.place] = tuple(ids)
        return [instance for instance in map(stage.draft.instance, ids) if instance]

    def borne(
        self, stage: Stage, tokens: Iterable[str], wanted: Callable[[Instance], object]
    ) -> list[Instance]:
        return self.instances(
            stage, (i for token in tokens for i in stage.draft.conditions(token) if wanted(i))
        )


class Ending(_Phase):
    def sequels(self, stage: Stage) -> Sequence[Task]:
        acting = self.borne(stage, self.turn.active, lambda i: i.rule.on_turn_end and i.since < self.seq)
        return [Acting(f"{self.place}/{i.id}", self.frame, i, "on_turn_end") for i in acting]


@dataclass
class Counting(_Phase):
    """Timers that count this turn move on, whoever bears them."""

    moment: Moment

    def sequels(self, stage: Stage) -> Sequence[Task]:
        draft, active = stage.draft, self.turn.active
        near = [
            *(i for token in active for i in draft.conditions(token)),
            *(draft.on_other_clocks() if active else []),
        ]
        due = self.instances(stage, (i for i in near if self.recovered(i) or self.counted_doses(i)))
        return [Count(f"{self.place}/{instance.id}", self.frame, instance.id, self) for instance in due]

    def recovered(self, instance: Instance) -> bool:
        return self.moment == "turn_end" and instance.id in self.turn.recovering

    def counted_doses(self, instance: Instance) -> list[Dose]:
        """A timer counts only turns that start after it was put on, unless its rule says otherwise."""
        in_progress = instance.rule.counts_this_turn and self.moment == "turn_end"
        return [
            dose
            for dose in instance.doses
            if dose.turns is not None and not dose.is_over and dose.ends == self.moment
            if (dose.counted_by or instance.token) in self.turn.active
            if dose.first_turn <= self.turn.started or (in_progress and dose.since < self.seq)
        ]


@dataclass
class Count(Task):
    instance: str
    phase: Counting

    def _counted(self, stage: Stage) -> Instance | None:
        """The instance as this turn would leave it."""
        instance = stage.draft.instance(self.instance)
        if instance is None or not instance.live:
            return None
        for dose in self.phase.counted_doses(instance):
            instance = instance.with_doses([dose.number], counted=[*dose.counted, self.phase.seq])
        return instance

    def run(self, stage: Stage) -> None:
        counted = self._counted(stage)
        if counted and self.phase.recovered(counted):
            conditions.take_off(stage.draft, stage.draft.instance(self.instance) or counted)
        elif counted and conditions.run_down(stage.draft, counted):
            stage.progress.instances[self.place] = (self.instance,)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        return hooks_of(stage, "on_expire")

    def footprint(self, stage: Stage) -> Footprint:
        counted = self._counted(stage)
        if counted is None:
            return Footprint()
        if not (counted.spent or self.phase.recovered(counted)):
            # A waiting step may yet add a dose that this turn counts against.
            itself = [(counted.token, f"condition.{counted.condition}")] if counted.rule.merges else []
            return Footprint(frozenset(itself))
        return footprints.of_ending(counted).joined(_IN_ORDER if counted.rule.on_expire else Footprint())

    def footprint_with_sequels(self, stage: Stage) -> Footprint:
        counted = self._counted(stage)
        return EVERYTHING if counted and counted.rule.on_expire else self.footprint(stage)


@dataclass
class Starting(_Phase):
    """One token's turn opens with a reminder, its conditions' steps, and their recovery rolls."""

    token: str

    def run(self, stage: Stage) -> None:
        if borne := stage.draft.conditions(self.token):
            _remind(stage.draft, _name(stage.attempt, self.token), borne)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        def acts(instance: Instance) -> bool:
            in_time = any(dose.first_turn <= self.seq for dose in instance.doses)
            return in_time and bool(instance.rule.on_turn_start or instance.rule.recovery)

        tasks: list[Task] = []
        name = _name(stage.attempt, self.token)
        # One roll serves all of a bearer's instances of a condition.
        alike: dict[tuple[str, Recovery], list[Instance]] = {}
        for instance in self.borne(stage, [self.token], acts):
            if instance.rule.on_turn_start:
                tasks.append(Acting(f"{self.place}/{instance.id}", self.frame, instance, "on_turn_start"))
            if instance.rule.recovery:
                alike.setdefault((instance.condition, instance.rule.recovery), []).append(instance)
        for (_, recovery), group in alike.items():
            place = f"{self.place}/recovery/{group[0].id}"
            tasks.append(
                Recovering(
                    place,
                    frame_of(stage.attempt, self.frame, place, group[0]),
                    name,
                    group,
                    recovery,
                    self.seq,
                )
            )
        return tasks


@dataclass
class Acting(Task):
    """A condition's steps for this moment, unless an earlier step has ended it."""

    instance: Instance
    hook: str

    def run(self, stage: Stage) -> None:
        instance = stage.draft.instance(self.instance.id)
        if instance and instance.live:
            stage.progress.instances[self.place] = (instance.id,)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        return hooks_of(stage, self.hook)

    def footprint(self, stage: Stage) -> Footprint:
        itself = (self.instance.token, f"condition.{self.instance.condition}")
        return _IN_ORDER.joined(Footprint(frozenset([itself])))

    def footprint_with_sequels(self, stage: Stage) -> Footprint:
        return EVERYTHING


@dataclass
class Recovering(Task):
    name: str
    group: list[Instance]
    recovery: Recovery
    seq: int

    @property
    def _rolls(self) -> list[tuple[str, Rolled]]:
        return [
            ("roll", Rolled("recovery", self.recovery.roll)),
            ("goal", Rolled("goal", self.recovery.at_least)),
        ]

    def run(self, stage: Stage) -> None:
        draft = stage.draft
        live = [i for i in (draft.instance(each.id) for each in self.group) if i and i.live]
        if not live:
            return
        # These are never numbered: a total from real dice stands for every recovery roll of the turn.
        stage.progress.names[stage.key(*self._rolls[0])] = "recovery"
        total, goal = stage.totals(*self._rolls)
        for instance in live:
            draft.mention(instance)
        draft.note(
            "recovers" if total >= goal else "lingers",
            token=self.name,
            total=total,
            condition=live[0].rule.name,
        )
        if total >= goal:
            assert stage.case.starting
            self._end_with_the_turn(draft, stage.case.starting.order, live)

    def _end_with_the_turn(self, draft: Draft, order: str | None, instances: list[Instance]) -> None:
        turn = draft.changes.turn or draft.state.turn(order)
        if turn.started == self.seq:
            draft.changes.turn = turn.model_copy(
                update={"recovering": [*turn.recovering, *(i.id for i in instances)]}
            )
        else:  # The roll waited for an answer, and meanwhile its turn has ended.
            for instance in instances:
                conditions.take_off(draft, instance)

    def footprint(self, stage: Stage) -> Footprint:
        first = self.group[0]
        itself = Footprint(frozenset([(first.token, f"condition.{first.condition}")]))
        return footprints.of_formulas(stage, self.place, None, first.token, self._rolls).joined(itself)


def _remind(draft: Draft, name: str, instances: list[Instance]) -> None:
    lang = draft.lang
    can = abilities({ability for instance in instances for ability in instance.rule.blocks}).model_dump()
    words = {able: [say(lang, f"describe.to_{a}") for a in can if can[a] == able] for able in (True, False)}
    parts = [draft.say("bears", token=name, conditions="; ".join(i.say(lang) for i in instances))]
    if words[False]:
        parts.append(say(lang, "describe.cannot", what=listed(lang, words[False], "nor")))
    if words[True]:
        parts.append(draft.say("can", what=listed(lang, words[True])))
    _, advantage, disadvantage = totals_of([i for i in instances if not i.rule.terse])
    parts += roll_effects(draft.pack, lang, totals_of(instances)[0], advantage, disadvantage)
    parts += dict.fromkeys(instance.rule.note.say(lang) for instance in instances if instance.rule.note)
    draft.lines.append(" ".join(parts))
    for instance in instances:
        draft.mention(instance)
