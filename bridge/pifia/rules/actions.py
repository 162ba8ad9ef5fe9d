"""What a token can do besides attacking, and the GM's `inflict` and `clear`."""

from functools import partial
from typing import assert_never

from pifia.rules.attempt import Attempt, fact_key, together
from pifia.rules.draft import Draft
from pifia.rules.geometry import adjacent
from pifia.rules.state import Case, Instance
from pifia_schemas.effects import Contest, Sprint
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError, suggestion
from pifia_schemas.events import ActEvent
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.combat import Action, ContestAction, PlainAction, RemoveAction, SprintAction
from pifia_schemas.pack.references import GM_ACTIONS
from pifia_schemas.text.describe import counted
from pifia_schemas.tokens import Token


def act(pack: Pack, draft: Draft, event: ActEvent) -> None:
    draft.visibility = event.visibility
    borne = draft.state.conditions(event.token)
    tokens = {token.id: token for token in event.tokens or []}
    # Without a snapshot, the name on a condition is better than a bare id.
    token = tokens.setdefault(
        event.token, Token(id=event.token, name=borne[-1].token_name if borne else None)
    )
    if event.action == "inflict":
        _announce(draft, token, draft.say("inflict"))
        draft.put_on(pack, token, _condition(pack, event, []), event.turns)
    elif event.action == "clear":
        _announce(draft, token, draft.say("clear"))
        _clear(pack, draft, event, borne)
    elif event.action in pack.actions:
        play(Attempt(_open_case(pack, draft, event, tokens, borne), draft))
    else:
        hint = suggestion(event.action, [*pack.actions, *GM_ACTIONS])
        raise NotFoundError("errors.no_action", field="action", name=event.action, hint=hint)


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


def _clear(pack: Pack, draft: Draft, event: ActEvent, borne: list[Instance]) -> None:
    condition = _condition(pack, event, borne)
    for instance in borne:
        if instance.condition == condition and event.instance in (None, instance.id):
            healed = event.heal and bool(instance.took)
            draft.take_off(instance, healed=healed)
            for attribute, delta in instance.took.items() if healed else []:
                draft.change_attribute(pack, instance.token, instance.token_name, attribute, -delta)


def _open_case(
    pack: Pack, draft: Draft, event: ActEvent, tokens: dict[str, Token], borne: list[Instance]
) -> Case:
    action, token = pack.actions[event.action], tokens[event.token]
    case = Case(
        id=event.event_id,
        pack=pack.excerpt(),
        visibility=event.visibility,
        actor=token.id,
        target=event.target,
        tokens=tokens,
        action=event.action,
        context=event.context,
    )
    if isinstance(action, SprintAction | ContestAction):
        case.dice["check"] = pack.settings.check
    if isinstance(action, ContestAction):
        case.dice["opposed"] = pack.settings.check
        _check_reach(action, event, token, _opponent(event, tokens))
    if isinstance(action, RemoveAction):
        case.removed = _oldest(pack, action, event, token, borne)
        if event.first_aid is not None:
            case.facts[fact_key("first_aid", token.id)] = event.first_aid
    if not event.force:
        _check_able(draft, action, token)
    return case


def _check_able(draft: Draft, action: Action, token: Token) -> None:
    for ability in action.needs:
        if blocker := draft.state.blocker(token.id, ability):
            what = Message(f"describe.to_{ability}")
            raise ConflictError("errors.cannot", token=token.label, what=what, condition=blocker)


def _opponent(event: ActEvent, tokens: dict[str, Token]) -> Token:
    if event.target is None:
        raise InvalidError("errors.needs_target", field="target")
    if event.target == event.token:
        raise InvalidError("errors.own_target", field="target")
    return tokens.setdefault(event.target, Token(id=event.target))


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


def play(attempt: Attempt) -> None:
    """Runs every part of the case's action that has not run and can."""
    case, draft = attempt.case, attempt.draft
    action, token = attempt.pack.actions[case.action or ""], case.tokens[case.actor]
    _announce(draft, token, action.name.say(draft.lang))
    match action:
        case SprintAction():
            attempt.once("outcome", partial(_sprint, attempt, action, token))
        case ContestAction():
            attempt.once("outcome", partial(_contest, attempt, action, token, case.tokens[case.target or ""]))
        case RemoveAction():
            assert case.removed
            attempt.once("remove", partial(draft.take_off, case.removed))
            if case.removed.rule.removal_hurts:
                attempt.once("hurt", partial(_tear, attempt, token, case.removed.id))
        case PlainAction():
            pass
        case _:
            assert_never(action)
    if then := action.then:
        attempt.once("then", lambda: draft.put_on(attempt.pack, token, then.condition, then.turns))
    attempt.close()


def _sprint(attempt: Attempt, action: SprintAction, token: Token) -> None:
    check = attempt.attribute(token, action.attribute) + attempt.roll("check", attempt.pack.settings.check)
    draft, cells = attempt.draft, max(0, check // action.divide_by)
    draft.outcome = Sprint(cells=cells)
    draft.note("sprint", token=token.label, cells=counted(draft.lang, "cells", cells))


def _contest(attempt: Attempt, action: ContestAction, token: Token, target: Token) -> None:
    check, opposed = together(*(partial(attempt.attribute, t, action.attribute) for t in (token, target)))
    check += attempt.roll("check", attempt.pack.settings.check)
    opposed += attempt.roll("opposed", attempt.pack.settings.check)
    blocked = check > opposed or (check == opposed and action.ties == "token")
    attempt.draft.outcome = Contest(blocked=blocked)
    key = "blocked" if blocked else "not_blocked"
    attempt.draft.note(key, token=token.label, target=target.label, check=check, opposed=opposed)


def _tear(attempt: Attempt, token: Token, instance_id: str) -> None:
    # Read afresh: while a question waited, the hit may have been undone, or its damage answered.
    wound = attempt.draft.state.instance(instance_id)
    if wound and not attempt.flag("first_aid", token, None):
        attempt.hurt(token, attempt.damage() if wound.damage is None else wound.damage)
