"""Undoing what no tabletop has been offered.

A tabletop then hears of neither the event nor its undo. That leaves it right only if nothing has been built
on the event since, so otherwise the undo must wait until the tabletop has had it.
"""

from pifia.rules.draft import Draft
from pifia.rules.state import Record, State
from pifia_schemas.effects import ConditionEffect, DeathEffect, HpEffect


def can_go_unheard(draft: Draft, parts: list[Record]) -> bool:
    """`parts` are the event and its answers, and `draft` is their undo, with all its changes made."""
    unheard = [part for part in parts if part.pending and not part.offered]
    effects = [effect for part in unheard for effect in part.resolution.effects]
    last_words = {effect.instance: effect for effect in effects if isinstance(effect, ConditionEffect)}
    hurt = {effect.token for effect in effects if isinstance(effect, HpEffect | DeathEffect)}
    if any(_an_undo_counted_on_it(draft.state, unheard[0], token) for token in hurt):
        return False
    # A program that applies the replies by itself is never offered anything, and misses nothing.
    drawn_wrongly = any(_is_drawn_wrongly(draft, effect) for effect in last_words.values())
    return not (drawn_wrongly and draft.state.has_had_a_tabletop())


def _is_drawn_wrongly(draft: Draft, effect: ConditionEffect) -> bool:
    """A tabletop would miss the instance's end, or get later news of it that counts the event."""
    before, after = draft.state.instance(effect.instance), draft.instance(effect.instance)
    if before is None or after is None or before.id in draft.changes.forgotten:
        return False
    if effect.op == "remove":
        return not after.live
    if not before.live:
        return after.live
    turns, seconds, _ = before.endings
    return (before.value, turns, seconds) != (effect.value, effect.turns, effect.seconds)


def _an_undo_counted_on_it(state: State, part: Record, token: str) -> bool:
    """The undo of a blow that a tabletop had applied keeps back what this later blow would have taken."""
    undone = filter(
        None, (record.resolution.undoes for record in state.hp_history(token, part.resolution.seq))
    )
    return any(
        isinstance(effect, HpEffect | DeathEffect)
        for event_id in undone
        for earlier in _parts_of(state, event_id)
        if earlier.offered
        for _, effect in earlier.effects_on(token)
    )


def _parts_of(state: State, event_id: str) -> list[Record]:
    root = state.record(event_id)
    return [root, *state.answers(event_id)] if root else []
