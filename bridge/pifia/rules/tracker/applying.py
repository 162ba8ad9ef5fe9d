"""What a Resolution does to a physical table's tokens."""

from collections.abc import Container

from pifia.rules.state import State, find
from pifia.rules.tracker.model import Tracker
from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.effects import (
    AttributeEffect,
    DeathEffect,
    Effect,
    HpEffect,
    ItemEffect,
    Resolution,
    ReviveEffect,
)
from pifia_schemas.tracker import Fighter, Loss

_SCENES_KEPT = 20
_SKIPS_KEPT = 500


def apply(tracker: Tracker, state: State, resolution: Resolution, done: Container[int] = ()) -> Tracker:
    """`done` has the indexes of any effects that the tokens already show."""
    fighters = {fighter.id: fighter for fighter in tracker.fighters}
    skipped = list(tracker.skipped)
    for index, effect in enumerate(resolution.effects):
        fighter = fighters.get(effect.token)
        if fighter is None or index in done or _reverses_only(effect, skipped):
            continue
        if isinstance(effect, AttributeEffect) and effect.attribute not in fighter.attributes:
            skipped.append((resolution.id, index))
        else:
            fighters[fighter.id] = fighter.model_copy(update=_changes(fighter, effect, resolution, state))
    tracker = tracker.changed(fighters=list(fighters.values()), skipped=skipped[-_SKIPS_KEPT:])
    if resolution.method == "end_scene":
        return _wipe_initiative(tracker, resolution.id)
    return _restore_initiative(tracker, resolution.undoes) if resolution.undoes else tracker


def _reverses_only(effect: Effect, skipped: list[tuple[str, int]]) -> bool:
    return bool(effect.reverses) and all(
        (ref.resolution, ref.index) in skipped for ref in effect.reverses or []
    )


def _changes(fighter: Fighter, effect: Effect, resolution: Resolution, state: State) -> dict[str, object]:
    match effect:
        case HpEffect():
            return {"hp": within_limits(fighter.hp + effect.delta)}
        case AttributeEffect():
            value = within_limits(fighter.attributes[effect.attribute] + effect.delta)
            return {"attributes": fighter.attributes | {effect.attribute: value}}
        case ItemEffect(change="restored"):
            origins = [find(state, ref.resolution).resolution for ref in effect.reverses or []]
            found = {_loss_id(origin, effect) for origin in origins}
            return {"lost": [loss for loss in fighter.lost if loss.id not in found]}
        case ItemEffect():
            return {"lost": [*fighter.lost, Loss(id=_loss_id(resolution, effect), text=effect.text)]}
        case DeathEffect() | ReviveEffect():
            return {"dead": isinstance(effect, DeathEffect)}
    return {}  # Conditions are in the journal already.


def _loss_id(resolution: Resolution, effect: ItemEffect) -> str:
    return f"{resolution.seq}.{effect.item}"


def within_limits(number: int) -> int:
    return max(-NUMBER_LIMIT, min(number, NUMBER_LIMIT))


def _wipe_initiative(tracker: Tracker, event_id: str) -> Tracker:
    wiped = {fighter.id: fighter.initiative for fighter in tracker.fighters if fighter.initiative is not None}
    past = [*tracker.past_initiatives.items(), (event_id, wiped)][-_SCENES_KEPT:]
    fighters = [fighter.model_copy(update={"initiative": None}) for fighter in tracker.fighters]
    return tracker.changed(fighters=fighters, past_initiatives=dict(past))


def _restore_initiative(tracker: Tracker, event_id: str) -> Tracker:
    wiped = tracker.past_initiatives.get(event_id, {})
    return tracker.with_fighters(
        *(f.model_copy(update={"initiative": wiped[f.id]}) for f in tracker.fighters if f.id in wiped)
    )
