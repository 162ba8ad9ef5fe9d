"""Undo: reverses what really happened, which the journal knows from the acks."""

from collections.abc import Iterator

from pifia.rules.draft import Draft
from pifia.rules.state import Instance, Record, find
from pifia_schemas.effects import (
    AttributeEffect,
    ConditionEffect,
    DeathEffect,
    Effect,
    EffectRef,
    HpEffect,
    ItemEffect,
    ReviveEffect,
)
from pifia_schemas.errors import ConflictError
from pifia_schemas.events import UndoEvent
from pifia_schemas.pack import Pack


def undo(pack: Pack, draft: Draft, event: UndoEvent) -> None:
    parts = _undoable(draft, event.resolution)
    root = parts[0].resolution
    draft.undoes, draft.title = root.id, draft.say("undo")
    draft.visibility, draft.context = root.visibility, root.context
    draft.note("undone", title=root.title)
    draft.changes.undone = [part.resolution.id for part in parts]
    if case := draft.state.case(root.id):
        draft.withdrawn = [question.id for question in case.questions.values()]
        draft.changes.case = case.model_copy(update={"questions": {}})

    # If no client was ever offered the event, there is nothing for one to reverse. The reversal still lists
    # every effect, for the history.
    draft.changes.deliver = any(part.offered for part in parts)
    shown = [part for part in parts if part.offered or part.acked or not draft.changes.deliver]
    _give_hp_back(draft, shown)
    # Undoing a replacement brings the older instance back, unless the replacement has itself ended since.
    outlived = {(i.token, i.condition) for i in _added(draft, parts) if i and not i.live}
    for part in reversed(parts):
        for ref, effect in reversed(list(_effects(part))):
            if isinstance(effect, ConditionEffect):
                if effect.op != "remove" or (effect.token, effect.condition) not in outlived:
                    _rewind(draft, effect, report=part in shown)
            elif part in shown:
                _reverse(pack, draft, effect, ref)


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
    elif method in ("turn", "end_scene") and state.turn().started != root.resolution.seq:
        refusal = "later_turn"
    elif any(instance and instance.healed for instance in _added(draft, parts)):
        refusal = "healed"  # Its attribute points would come back twice.
    else:
        return parts
    raise ConflictError(f"errors.undo_{refusal}", field="resolution")


def _effects(part: Record) -> Iterator[tuple[EffectRef, Effect]]:
    for index, effect in enumerate(part.resolution.effects):
        yield EffectRef(resolution=part.resolution.id, index=index), effect


def _added(draft: Draft, parts: list[Record]) -> Iterator[Instance | None]:
    for effect in (effect for part in parts for effect in part.resolution.effects):
        if isinstance(effect, ConditionEffect) and effect.op == "add":
            yield draft.state.instance(effect.instance)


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


def _rewind(draft: Draft, effect: ConditionEffect, *, report: bool) -> None:
    changes = draft.changes
    instance = changes.instances.get(effect.instance) or draft.state.instance(effect.instance)
    if instance is None:
        return  # The event that put it on was undone, so it never comes back.
    if effect.op == "add":
        changes.instances.pop(instance.id, None)
        changes.forgotten.append(instance.id)
        if report and (instance.live or _still_drawn(draft, instance)):
            draft.report("remove", instance)
    elif effect.op == "update":
        instance = draft.keep(instance, turns=(instance.turns or 0) + 1)
        if report and instance.live:
            draft.report("update", instance)
    else:
        instance = draft.keep(instance, ended_by=None, healed=False)
        if report:
            draft.report("add", instance)


def _still_drawn(draft: Draft, instance: Instance) -> bool:
    """Whether clients may still show an instance that has ended, because they were never told of its end."""
    ending = draft.state.record(instance.ended_by or "")
    return draft.changes.deliver and ending is not None and ending.pending and not ending.offered


def _reverse(pack: Pack, draft: Draft, effect: Effect, ref: EffectRef) -> None:
    token, name = effect.token, effect.token_name
    match effect:
        case AttributeEffect():
            draft.change_attribute(pack, token, name, effect.attribute, -effect.delta, ref)
        case ItemEffect():
            about = draft.about(token, name, "item_restored", item=pack.label(effect.item, draft.lang))
            draft.effects.append(ItemEffect(**about, item=effect.item, change="restored", reverses=[ref]))
        case DeathEffect():
            draft.effects.append(ReviveEffect(**draft.about(token, name, "revive"), reverses=[ref]))
