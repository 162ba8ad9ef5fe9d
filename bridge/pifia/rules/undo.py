"""Undo: reverses what really happened, which the journal knows from the acks."""

from collections.abc import Iterator
from dataclasses import replace

from pifia.rules.draft import Draft
from pifia.rules.instances import Dose, Instance
from pifia.rules.state import Record, State, find
from pifia_schemas.effects import (
    AttributeEffect,
    ConditionEffect,
    DeathEffect,
    Effect,
    EffectRef,
    HpEffect,
    ItemEffect,
    Resolution,
    ReviveEffect,
)
from pifia_schemas.errors import ConflictError
from pifia_schemas.events import UndoEvent


def undo(draft: Draft, event: UndoEvent) -> None:
    parts = _undoable(draft, event.resolution)
    root = parts[0].resolution
    draft.undoes, draft.title = root.id, draft.say("undo")
    draft.visibility, draft.context = root.visibility, root.context
    draft.note("undone", title=root.title)
    draft.changes.undone = [part.resolution.id for part in parts]
    if case := draft.state.case(root.id):
        draft.withdrawn = [question.id for question in case.questions.values()]
        draft.changes.case = replace(case, questions={})

    # If no client was ever offered the event, there is nothing for one to reverse. The reversal still lists
    # every effect, for the history.
    draft.changes.deliver = any(part.offered for part in parts)
    shown = [part for part in parts if part.offered or part.acked or not draft.changes.deliver]
    _give_hp_back(draft, shown)
    rewound = set[str]()
    for part in reversed(parts):
        for ref, effect in reversed(list(_effects(part))):
            if not isinstance(effect, ConditionEffect):
                if part in shown:
                    _reverse(draft, effect, ref)
            elif effect.instance not in rewound:
                rewound.add(effect.instance)
                told = any(e.instance == effect.instance for e in _condition_effects(shown))
                _rewind(draft, parts, effect, report=told)


def _undoable(draft: Draft, resolution_id: str) -> list[Record]:
    """The event and its answers."""
    state = draft.state
    root = find(state, resolution_id)
    method, parts = root.resolution.method, [root, *state.answers(resolution_id)]
    if method in ("answer", "undo"):
        refusal: str = method
    elif root.undone:
        refusal = "again"
    elif any(part.offered and not part.acked for part in parts):
        refusal = "unacked"
    elif method in ("turn", "end_scene") and not _is_in_progress(state, root.resolution.seq):
        refusal = "later_turn"
    elif any(instance.healed for instance in _put_on(draft, parts)):
        refusal = "healed"  # Its attribute points would come back twice.
    else:
        return parts
    raise ConflictError(f"errors.undo_{refusal}", field="resolution")


def _is_in_progress(state: State, seq: int) -> bool:
    """Whether the turn that this event started is the latest in its own turn order."""
    turn = state.turn_left_by(seq)
    return turn is not None and state.turn(turn.order).started == seq


def _effects(part: Record) -> Iterator[tuple[EffectRef, Effect]]:
    for index, effect in enumerate(part.resolution.effects):
        yield EffectRef(resolution=part.resolution.id, index=index), effect


def _condition_effects(parts: list[Record]) -> Iterator[ConditionEffect]:
    return (e for part in parts for e in part.resolution.effects if isinstance(e, ConditionEffect))


def _put_on(draft: Draft, parts: list[Record]) -> Iterator[Instance]:
    """The instances that have a dose from this event."""
    for effect in _condition_effects(parts):
        instance = draft.state.instance(effect.instance) if effect.op != "remove" else None
        if instance and any(dose.origin == parts[0].resolution.id for dose in instance.doses):
            yield instance


def _give_hp_back(draft: Draft, parts: list[Record]) -> None:
    taken: dict[str, int] = {}
    refs: dict[str, list[EffectRef]] = {}
    names: dict[str, str] = {}
    for part in parts:
        changes: dict[str, int] = {}
        for ref, effect in _effects(part):
            names[effect.token] = effect.token_name
            if isinstance(effect, HpEffect):
                changes[effect.token] = effect.delta
                refs.setdefault(effect.token, []).append(ref)
        for token, delta in (changes | part.real_hp).items():
            taken[token] = taken.get(token, 0) - delta
    for token, back in taken.items():
        if back:
            about = draft.about(token, names[token], "hp_back" if back > 0 else "hp", amount=abs(back))
            draft.effects.append(HpEffect(**about, amount=-back, delta=back, reverses=refs.get(token)))


def _rewind(draft: Draft, parts: list[Record], effect: ConditionEffect, *, report: bool) -> None:
    """Takes the event out of an instance's history, and tells clients of the difference that this makes."""
    before, root = draft.state.instance(effect.instance), parts[0].resolution
    if before is None:
        return  # The event that put it on was undone, so it never comes back.
    doses = [_as_before(dose, root, effect) for dose in before.doses if dose.origin != root.id]
    if not doses:
        draft.changes.forgotten.append(before.id)
        if report and (before.live or _still_drawn(draft, before)):
            draft.report("remove", before)
        return

    lowerings = [lowering for lowering in before.lowerings if lowering.origin != root.id]
    after = draft.keep(before, doses=doses, lowerings=lowerings)
    ended_here = before.ended_by in {part.resolution.id for part in parts}
    if (ended_here and not _replacement_has_ended(draft, parts, before)) or (
        before.lapsed and not after.spent
    ):
        after = draft.keep(after, ended_by=None, lapsed=False, healed=False)
    if after.live and after.spent:  # What is left of it would have run out by now.
        after = draft.keep(after, ended_by=draft.event.event_id, lapsed=True)
    if report and after.live:
        draft.report("update" if before.live else "add", after)
    elif report and before.live:
        draft.report("remove", after)


def _as_before(dose: Dose, root: Resolution, effect: ConditionEffect) -> Dose:
    changes: dict[str, object] = {"counted": [seq for seq in dose.counted if seq != root.seq]}
    if dose.from_format_1 and effect.op == "update" and root.seq not in dose.counted:
        changes["turns"] = (dose.turns or 0) + 1
    if dose.used_by == root.id:
        changes["used_by"] = None
    if root.seconds and dose.seconds is not None and dose.since < root.seq:
        changes["seconds"] = dose.seconds + root.seconds
    return dose.model_copy(update=changes)


def _replacement_has_ended(draft: Draft, parts: list[Record], replaced: Instance) -> bool:
    """Undoing a replacement brings the older instance back, unless the newer one has itself ended since."""
    own = {None, *(part.resolution.id for part in parts)}
    return any(
        (newer.token, newer.condition) == (replaced.token, replaced.condition) and newer.ended_by not in own
        for newer in _put_on(draft, parts)
    )


def _still_drawn(draft: Draft, instance: Instance) -> bool:
    """Whether clients may still show an instance that has ended, because they were never told of its end."""
    ending = draft.state.record(instance.ended_by or "")
    return draft.changes.deliver and ending is not None and ending.pending and not ending.offered


def _reverse(draft: Draft, effect: Effect, ref: EffectRef) -> None:
    token, name = effect.token, effect.token_name
    match effect:
        case AttributeEffect():
            draft.change_attribute(token, name, effect.attribute, -effect.delta, ref)
        case ItemEffect():
            about = draft.about(token, name, "item_restored", item=draft.pack.label(effect.item, draft.lang))
            draft.effects.append(ItemEffect(**about, item=effect.item, change="restored", reverses=[ref]))
        case DeathEffect():
            draft.effects.append(ReviveEffect(**draft.about(token, name, "revive"), reverses=[ref]))
