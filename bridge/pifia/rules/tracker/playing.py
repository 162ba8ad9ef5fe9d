"""An event at a physical table, on its way to the rules."""

from pifia.rules.state import State
from pifia.rules.tracker.model import Tracker
from pifia.rules.tracker.order import next_turn
from pifia_schemas.effects import ReviveEffect
from pifia_schemas.errors import ConflictError
from pifia_schemas.events import ActEvent, AnyEvent, HpEvent, PassTimeEvent, RollEvent, TurnEvent, UndoEvent
from pifia_schemas.pack.actions import GM_ACTIONS


def prepare(tracker: Tracker, state: State, event: AnyEvent) -> AnyEvent:
    """Gives it the tracker's snapshot in place of its own, and refuses what the dead can't do."""
    changes: dict[str, object] = {}
    match event:
        case RollEvent():
            _check_pair(tracker, "attacker", event.attacker, event.target, acts=event.trigger != "down")
        case ActEvent():
            _check_pair(tracker, "token", event.token, event.target, acts=event.action not in GM_ACTIONS)
        case HpEvent():
            _check_hp(tracker, event)
        case UndoEvent():
            _check_revival(state, event.resolution)
        case TurnEvent(next=True):
            coming = next_turn(tracker, state)
            if coming is None:
                raise ConflictError("tracker.nobody_standing")
            changes = {"active": [coming[0].id], "round": coming[1], "order": None, "next": False}
        case PassTimeEvent() if event.rest:
            living = [each for each in event.rest.resting if not tracker.find(each, "rest.resting").dead]
            changes = {"rest": event.rest.model_copy(update={"resting": living})}
    if isinstance(event, TurnEvent | PassTimeEvent):
        # A removed token's timers still run, and their steps need its hit points.
        timed = {*state.turn().active, *(instance.token for instance in state.on_other_clocks())}
        changes["tokens"] = tracker.snapshot(also=timed)
    elif "tokens" in type(event).model_fields:
        changes["tokens"] = tracker.snapshot()
    return event.model_copy(update=changes)


def _check_pair(tracker: Tracker, field: str, actor_id: str, target_id: str | None, *, acts: bool) -> None:
    actor = tracker.find(actor_id, field)
    if acts and actor.dead:
        raise ConflictError("tracker.is_dead", field=field, token=actor.name)
    if target_id is not None:
        tracker.find(target_id, "target")


def _check_hp(tracker: Tracker, event: HpEvent) -> None:
    for target in event.targets:
        fighter = tracker.find(target, "targets")
        if event.dead == fighter.dead:
            key = "tracker.already_dead" if fighter.dead else "tracker.not_dead"
            raise ConflictError(key, field="dead", token=fighter.name)
        if fighter.dead and (event.healing is not None or event.to):
            raise ConflictError("tracker.is_dead", field="targets", token=fighter.name)


def _check_revival(state: State, resolution_id: str) -> None:
    """Undoing a revival kills. That makes no sense once something else has changed its hit points."""
    record = state.record(resolution_id)
    if record is None or record.undone or record.resolution.method != "hp":
        return
    for effect in record.resolution.effects:
        if not isinstance(effect, ReviveEffect):
            continue
        later = state.hp_history(effect.token, record.resolution.seq + 1)
        cancelled = {it.resolution.id for it in later if it.undone}
        for other in (it.resolution for it in later):
            stands = cancelled.isdisjoint({other.id, other.undoes})
            if stands and any(it.token == effect.token for it in other.effects):
                raise ConflictError("tracker.lived_on", field="resolution", token=effect.token_name)
