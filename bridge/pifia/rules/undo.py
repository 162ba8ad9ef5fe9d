"""Undo: reverses what really happened, which the journal knows from the acks."""

from collections.abc import Iterator

from pifia.rules.ledger import Ledger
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


def undo(pack: Pack, ledger: Ledger, event: UndoEvent) -> None:
    parts = _undoable(ledger, event.resolution)
    root = parts[0].resolution
    ledger.undoes, ledger.title = root.id, ledger.say("undo")
    ledger.visibility, ledger.context = root.visibility, root.context
    ledger.note("undone", title=root.title)
    ledger.changes.undone = [part.resolution.id for part in parts]
    if case := ledger.state.case(root.id):
        ledger.withdrawn = [question.id for question in case.questions.values()]
        ledger.changes.case = case.model_copy(update={"questions": {}})

    # With nothing ever offered, the reversal is whole but only for the record.
    ledger.changes.deliver = any(part.offered for part in parts)
    shown = [part for part in parts if part.offered or part.acked or not ledger.changes.deliver]
    _give_hp_back(ledger, shown)
    # An instance that was replaced stays gone if its replacement has ended since.
    outlived = {(i.token, i.condition) for i in _added(ledger, parts) if i and not i.live}
    for part in reversed(parts):
        for ref, effect in reversed(list(_effects(part))):
            if isinstance(effect, ConditionEffect):
                if effect.op != "remove" or (effect.token, effect.condition) not in outlived:
                    _rewind(ledger, effect, report=part in shown)
            elif part in shown:
                _reverse(pack, ledger, effect, ref)


def _undoable(ledger: Ledger, resolution_id: str) -> list[Record]:
    """The event and its answers."""
    state = ledger.state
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
    elif any(instance and instance.healed for instance in _added(ledger, parts)):
        refusal = "healed"  # Its attribute points would come back twice.
    else:
        return parts
    raise ConflictError(f"errors.undo_{refusal}", field="resolution")


def _effects(part: Record) -> Iterator[tuple[EffectRef, Effect]]:
    for index, effect in enumerate(part.resolution.effects):
        yield EffectRef(resolution=part.resolution.id, index=index), effect


def _added(ledger: Ledger, parts: list[Record]) -> Iterator[Instance | None]:
    for effect in (effect for part in parts for effect in part.resolution.effects):
        if isinstance(effect, ConditionEffect) and effect.op == "add":
            yield ledger.state.instance(effect.instance)


def _give_hp_back(ledger: Ledger, parts: list[Record]) -> None:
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
            about = ledger.about(token, names[token], "hp_back" if back > 0 else "hp", amount=abs(back))
            ledger.effects.append(HpEffect(**about, amount=-back, delta=back, reverses=refs.get(token)))


def _rewind(ledger: Ledger, effect: ConditionEffect, *, report: bool) -> None:
    changes = ledger.changes
    instance = changes.instances.get(effect.instance) or ledger.state.instance(effect.instance)
    if instance is None:
        return  # The event that put it on was undone, so it never comes back.
    if effect.op == "add":
        changes.instances.pop(instance.id, None)
        changes.forgotten.append(instance.id)
        if report and (instance.live or _still_drawn(ledger, instance)):
            ledger.report("remove", instance)
    elif effect.op == "update":
        instance = ledger.keep(instance, turns=(instance.turns or 0) + 1)
        if report and instance.live:
            ledger.report("update", instance)
    else:
        instance = ledger.keep(instance, ended_by=None, healed=False)
        if report:
            ledger.report("add", instance)


def _still_drawn(ledger: Ledger, instance: Instance) -> bool:
    """It has ended, but no client has been told, and what ended it may yet be undone unheard."""
    ending = ledger.state.record(instance.ended_by or "")
    return ledger.changes.deliver and ending is not None and ending.pending and not ending.offered


def _reverse(pack: Pack, ledger: Ledger, effect: Effect, ref: EffectRef) -> None:
    token, name = effect.token, effect.token_name
    match effect:
        case AttributeEffect():
            ledger.change_attribute(pack, token, name, effect.attribute, -effect.delta, ref)
        case ItemEffect():
            about = ledger.about(token, name, "item_restored", item=pack.label(effect.item, ledger.lang))
            ledger.effects.append(ItemEffect(**about, item=effect.item, change="restored", reverses=[ref]))
        case DeathEffect():
            ledger.effects.append(ReviveEffect(**ledger.about(token, name, "revive"), reverses=[ref]))
