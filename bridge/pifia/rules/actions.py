"""What a token can do besides attacking, and the GM's `inflict` and `clear`."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

from pifia.rules import conditions
from pifia.rules.case import Case
from pifia.rules.draft import Draft
from pifia.rules.geometry import adjacent
from pifia.rules.instances import Instance
from pifia.rules.running import footprints
from pifia.rules.running.attempt import NO_WEAPON, Attempt, Frame, HitSource
from pifia.rules.running.facts import fact_key, together
from pifia.rules.running.footprints import Footprint
from pifia.rules.running.rolls import foreseen, step_rolls
from pifia.rules.running.runner import play
from pifia.rules.running.stage import Stage
from pifia.rules.running.tasks import StepTask, Task, reserve_rolls, step_tasks
from pifia_schemas.effects import Contest, Sprint
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError, suggestion
from pifia_schemas.events import ActEvent
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack, released
from pifia_schemas.pack.actions import GM_ACTIONS, Action, ContestAction, RemoveAction, SprintAction
from pifia_schemas.pack.verbs.base import Rolled
from pifia_schemas.pack.verbs.damage import Damage
from pifia_schemas.pack.verbs.stage import Terms
from pifia_schemas.text.phrases import counted
from pifia_schemas.tokens import Token


def act(draft: Draft, event: ActEvent) -> None:
    pack, borne = draft.pack, draft.state.conditions(event.token)
    if event.action not in (*pack.actions, *GM_ACTIONS):
        hint = suggestion(event.action, [*pack.actions, *GM_ACTIONS])
        raise NotFoundError("errors.no_action", field="action", name=event.action, hint=hint)
    draft.visibility = event.visibility
    tokens = {token.id: token for token in event.tokens or []}
    case = Case(
        event.event_id, "act", pack, event.visibility, event.context, tokens, event.token, event.target
    )
    case.action = event.action
    attempt = Attempt.at(case, draft)
    # Without a snapshot, the name on a condition is better than a bare id.
    token = attempt.token(event.token, borne[-1].token_name if borne else None)
    if event.target is not None:
        attempt.token(event.target)

    if event.action == "clear":
        _announce(draft, token, draft.say("clear"))
        _clear(draft, event, borne)
        return
    if event.action == "inflict":
        terms = Terms(value=event.value, turns=event.turns, until=event.until, seconds=event.seconds)
        case.inflicts = (_condition(pack, event, []), terms)
    else:
        _prepare(case, draft, event, borne)
    resume(attempt)


def _announce(draft: Draft, token: Token, action: str) -> None:
    draft.title = action
    draft.note("acts", token=token.label, action=action)


def _condition(pack: Pack, event: ActEvent, borne: list[Instance]) -> str:
    if event.condition is None:
        raise InvalidError("invalid.missing", field="condition")
    known = [*pack.conditions, *(instance.condition for instance in borne)]
    if event.condition not in known:
        hint = suggestion(event.condition, known)
        raise NotFoundError("pack.no_condition", field="condition", name=event.condition, hint=hint)
    return event.condition


def _clear(draft: Draft, event: ActEvent, borne: list[Instance]) -> None:
    condition = _condition(draft.pack, event, borne)
    for instance in borne:
        if instance.condition != condition or event.instance not in (None, instance.id):
            continue
        if event.value:
            conditions.lower(draft, instance, event.value)
            continue
        healed = event.heal and bool(instance.took)
        conditions.take_off(draft, instance, healed=healed)
        for attribute, delta in instance.took.items() if healed else []:
            draft.change_attribute(instance.token, instance.token_name, attribute, -delta)


def _prepare(case: Case, draft: Draft, event: ActEvent, borne: list[Instance]) -> None:
    """Refuses an action that can't be taken, and notes what the event already knows."""
    action, token = draft.pack.actions[event.action], case.tokens[event.token]
    if action.needs_target and event.target is None:
        raise InvalidError("errors.needs_target", field="target")
    if isinstance(action, ContestAction):
        if event.target == event.token:
            raise InvalidError("errors.own_target", field="target")
        _check_reach(action, event, token, case.tokens[event.target or ""])
    if isinstance(action, RemoveAction):
        case.removed = _oldest(draft.pack, action, event, token, borne).id
    if not event.force:
        _check_able(draft, action, token)
    facts = event.facts if event.first_aid is None else {released.FIRST_AID: event.first_aid, **event.facts}
    for name, value in facts.items():
        if draft.pack.question(name) is None:
            hint = suggestion(name, draft.pack.questions)
            raise NotFoundError("pack.no_fact", field=f"facts.{name}", name=name, hint=hint)
        case.progress.facts[fact_key(name, token.id)] = value


def _check_able(draft: Draft, action: Action, token: Token) -> None:
    for ability in action.needs:
        if blocker := draft.state.blocker(token.id, ability):
            what = Message(f"describe.to_{ability}")
            raise ConflictError("errors.cannot", token=token.label, what=what, condition=blocker)


def _check_reach(action: ContestAction, event: ActEvent, token: Token, target: Token) -> None:
    if not action.adjacent or token.centre is None:
        return
    destination = complex(event.to.x, event.to.y) if event.to else None
    for key, place in (("not_adjacent", target.centre), ("moving_away", destination)):
        if place is not None and not adjacent(token.centre, token.size, place, target.size):
            raise ConflictError(f"errors.{key}", token=token.label, target=target.label)


def _oldest(
    pack: Pack, action: RemoveAction, event: ActEvent, token: Token, borne: list[Instance]
) -> Instance:
    wanted = [_condition(pack, event, borne)] if event.condition else action.one_of
    if wanted[0] not in action.one_of:
        hint = suggestion(wanted[0], action.one_of)
        raise InvalidError("errors.not_removable", field="condition", name=wanted[0], hint=hint)
    for instance in borne:
        if instance.condition in wanted and event.instance in (None, instance.id):
            return instance
    raise ConflictError("errors.nothing_to_remove", token=token.label)


def resume(attempt: Attempt) -> None:
    case, draft = attempt.case, attempt.draft
    token = case.tokens[case.actor or ""]
    if case.inflicts:
        _announce(draft, token, draft.say("inflict"))
        # Nobody caused it, so its steps have no attacker.
        play(
            attempt,
            [Inflicting("inflict", Frame(None, token.id, token.id, HitSource(token.id)), *case.inflicts)],
        )
        return
    action = draft.pack.actions[case.action or ""]
    _announce(draft, token, action.name.say(draft.lang))
    play(attempt, [Acting("action", Frame(token.id, case.target, token.id, HitSource(token.id)), action)])


@dataclass
class Inflicting(Task):
    condition: str
    terms: Terms

    def run(self, stage: Stage) -> None:
        stage.put_on(self.condition, self.terms)


@dataclass
class Acting(Task):
    """Spells out an action's `kind` and its `then` as tasks, before and after its own steps."""

    action: Action

    def sequels(self, stage: Stage) -> Sequence[Task]:
        action, frame = self.action, self.frame
        tasks: list[Task] = []
        if isinstance(action, SprintAction | ContestAction):
            moving = Moving("outcome", frame, action)
            for slot, rolled in moving.rolls(stage):
                stage.rolls.reserve_one(stage.key(slot, rolled), rolled)
            tasks.append(moving)
        elif isinstance(action, RemoveAction):
            tasks.append(Removing("remove", frame, stage.case.removed or ""))
        reserve_rolls(stage, "steps", frame, action.steps)
        tasks += step_tasks("steps", frame, action.steps)
        return [*tasks, StepTask("then", frame, action.then.step())] if action.then else tasks


@dataclass
class Moving(Task):
    """A check of an attribute, whose result is the action's `outcome`."""

    action: SprintAction | ContestAction

    def rolls(self, stage: Stage) -> list[tuple[str, Rolled]]:
        names = ["check", "opposed"] if isinstance(self.action, ContestAction) else ["check"]
        return [(name, Rolled(name, stage.settings.check, shared=True)) for name in names]

    def run(self, stage: Stage) -> None:
        draft, action = stage.draft, self.action
        sides = [Stage(stage.attempt, self.frame, self.place, who) for who in ("attacker", "target")]
        checks = list(zip(sides, self.rolls(stage), strict=False))
        bonuses = together(
            *(partial(stage.facts.attribute, side.subject(), action.attribute) for side, _ in checks)
        )
        totals = [bonus + side.total(*roll) for bonus, (side, roll) in zip(bonuses, checks, strict=True)]
        token = stage.subject().label
        if isinstance(action, SprintAction):
            draft.outcome = Sprint(cells=max(0, totals[0] // action.divide_by))
            draft.note("sprint", token=token, cells=counted(draft.lang, "cells", draft.outcome.cells))
            return
        check, opposed = totals
        draft.outcome = Contest(blocked=check > opposed or (check == opposed and action.ties == "token"))
        key = "blocked" if draft.outcome.blocked else "not_blocked"
        draft.note(key, token=token, target=sides[1].subject().label, check=check, opposed=opposed)

    def footprint(self, stage: Stage) -> Footprint:
        attribute = Footprint(frozenset([(None, f"attribute.{self.action.attribute}")]))
        return footprints.of_formulas(stage, self.place, None, None, self.rolls(stage)).joined(attribute)


@dataclass
class Removing(Task):
    instance: str

    def run(self, stage: Stage) -> None:
        if instance := stage.draft.instance(self.instance):
            conditions.take_off(stage.draft, instance)

    def sequels(self, stage: Stage) -> Sequence[Task]:
        """`removal_hurts` is a short way to write a step that deals the hit's damage again."""
        # Read afresh: while a question waited, the hit may have been undone, or its damage answered.
        wound = stage.draft.instance(self.instance)
        guard = released.removal_guard(wound.rule) if wound else None
        if wound is None or guard is None:
            return ()
        hit = HitSource(wound.token, wound.doses[-1].weapon or NO_WEAPON, wound.damage)
        step = Damage.model_validate({"do": "damage", **guard.model_dump()})
        stage.rolls.reserve(self.frame.scope, "hurt", foreseen("", step_rolls(stage.pack, step), step.who))
        return [StepTask("hurt", self.frame._replace(hit=hit, removed=wound.id), step)]
