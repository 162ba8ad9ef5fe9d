"""Undo: reverses what really happened, which the journal knows from the acks."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pifia.rules.draft import Draft
from pifia.rules.hp_history import HpHistory
from pifia.rules.instances import Dose, Instance
from pifia.rules.pace import paced
from pifia.rules.state import Record, State, find
from pifia.rules.unheard import can_go_unheard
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
    # An answer may be hidden where its event was not, and this tells of both.
    draft.visibility, draft.context = parts[-1].resolution.visibility, root.context
    draft.note("undone", title=root.title)
    draft.changes.undone = [part.resolution.id for part in parts]
    if case := draft.state.case(root.id):
        draft.withdrawn = [question.id for question in case.questions.values()]
        draft.changes.case = replace(case, questions={})

    # If no client was ever offered the event, there is nothing for one to reverse. The reversal still lists
    # every effect, for the history.
    draft.changes.deliver = any(part.offered for part in parts)
    shown = [part for part in parts if part.offered or part.acked or not draft.changes.deliver]
    histories = _give_hp_back(draft, shown)
    if root.method == "turn":
        _spare_the_replayed_turn(draft, root.seq)
    told, rewound = {effect.instance for effect in _condition_effects(shown)}, set[str]()
    for part in reversed(parts):
        for ref, effect in paced(_effects(part, draft)[::-1], draft.pause):
            if not isinstance(effect, ConditionEffect):
                if part in shown:
                    _reverse(draft, effect, ref, histories)
            elif (instance := _instance_of(draft, effect)) and instance.id not in rewound:
                rewound.add(instance.id)
                _rewind(draft, parts, instance, effect, report=effect.instance in told)
    if not can_go_unheard(draft, parts):
        raise ConflictError("errors.undo_unacked", field="resolution")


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
    elif any(instance.healed for instance in _put_on(draft, root, _condition_effects(parts))):
        refusal = "healed"  # Its attribute points would come back twice.
    else:
        return parts
    raise ConflictError(f"errors.undo_{refusal}", field="resolution")


def _is_in_progress(state: State, seq: int) -> bool:
    """Whether the turn that this event started is the latest in its own turn order."""
    turn = state.turn_left_by(seq)
    return turn is not None and state.turn(turn.order).started == seq


def _effects(part: Record, draft: Draft) -> list[tuple[EffectRef, Effect]]:
    numbered = enumerate(paced(part.resolution.effects, draft.pause))
    return [(EffectRef(resolution=part.resolution.id, index=index), effect) for index, effect in numbered]


def _condition_effects(parts: list[Record]) -> Iterator[ConditionEffect]:
    return (e for part in parts for e in part.resolution.effects if isinstance(e, ConditionEffect))


def _instance_of(draft: Draft, effect: ConditionEffect) -> Instance | None:
    """The one that has its doses. None if the event that put it on was undone: it never comes back."""
    instance = draft.state.instance(effect.instance)
    while instance and instance.merged_into:
        instance = draft.state.instance(instance.merged_into)
    return instance and draft.instance(instance.id)


def _put_on(draft: Draft, root: Record, effects: Iterable[Effect]) -> Iterator[Instance]:
    """Of the instances that those effects tell of, the ones that have a dose from this event."""
    for effect in effects:
        if isinstance(effect, ConditionEffect) and effect.op != "remove":
            instance = _instance_of(draft, effect)
            if instance and any(dose.origin == root.resolution.id for dose in instance.doses):
                yield instance


def _give_hp_back(draft: Draft, parts: list[Record]) -> dict[str, HpHistory]:
    """Returns the history of each token whose hit points or life the event touched."""
    refs: dict[str, list[EffectRef]] = {}
    names: dict[str, str] = {}
    for part in parts:
        for ref, effect in _effects(part, draft):
            if isinstance(effect, HpEffect):
                refs.setdefault(effect.token, []).append(ref)
            if isinstance(effect, HpEffect | DeathEffect) or effect.token in part.real_hp:
                names[effect.token] = effect.token_name
    histories = {token: HpHistory(draft, token, parts) for token in names}
    for token, history in histories.items():
        if back := history.owed():
            about = draft.about(token, names[token], "hp_back" if back > 0 else "hp", amount=abs(back))
            draft.effects.append(HpEffect(**about, amount=-back, delta=back, reverses=refs.get(token)))
    return histories


def _spare_the_replayed_turn(draft: Draft, seq: int) -> None:
    """Whoever fumbled in the turn that is undone will start it again, which is not the turn they lose."""
    turn = draft.state.turn_left_by(seq)
    active = dict.fromkeys(turn.active if turn else [])
    near = {
        i.id: i for i in (*(i for token in active for i in draft.conditions(token)), *draft.on_other_clocks())
    }
    for instance in near.values():
        for dose in instance.doses if not instance.rule.counts_this_turn else ():
            counts = dose.turns is not None and (dose.counted_by or instance.token) in active
            if counts and dose.since > seq and dose.actor in active:
                instance = draft.keep(instance.with_doses([dose.number], spared=dose.spared + 1))


def _rewind(
    draft: Draft, parts: list[Record], before: Instance, effect: ConditionEffect, *, report: bool
) -> None:
    """Takes the event out of an instance's history, and tells clients of the difference that this makes."""
    root = parts[0].resolution
    doses = [_as_before(dose, root, effect) for dose in before.doses if dose.origin != root.id]
    if not doses:
        draft.changes.forgotten.append(before.id)
        if report and (before.live or _still_drawn(draft, before)):
            draft.report("remove", before)
        for older in map(draft.instance, reversed(before.displaced) if before.live else ()):
            if older and not older.live:
                _bring_back(draft, older, report=report)
        return

    lowerings = [lowering for lowering in before.lowerings if lowering.origin != root.id]
    after = draft.keep(before, doses=doses, lowerings=lowerings)
    ended_here = before.ended_by in {part.resolution.id for part in parts}
    if before.live:
        if after.spent:  # What is left of it would have run out by now.
            after = draft.keep(after, ended_by=draft.event.event_id, lapsed=True)
        if report:
            draft.report("update" if after.live else "remove", after)
    elif (ended_here and not _replacement_has_ended(draft, parts, before)) or before.lapsed:
        _bring_back(draft, after, report=report)


def _bring_back(draft: Draft, ended: Instance, *, report: bool) -> None:
    """Unless it has run out even so. If its bearer has got a newer one meanwhile, the two stack as usual."""
    if ended.spent:
        draft.keep(ended, lapsed=True, healed=False)
        return
    ending = draft.state.record(ended.ended_by or "")
    timed = [dose for dose in ended.doses if dose.seconds is not None]
    back = ended.model_copy(update={"ended_by": None, "lapsed": False, "healed": False})
    for dose in timed:
        since = ending.resolution.seq if ending else draft.seq
        back = back.with_doses([dose.number], missed=[*dose.missed, (since, draft.seq)])

    borne = [i for i in draft.conditions(ended.token) if i.id not in draft.changes.forgotten]
    newer = next((i for i in borne if i.condition == ended.condition and i.rule.stacks is not True), None)
    if newer is None:
        draft.keep(back)
    elif newer.rule.merges and newer.rule.stacks == ended.rule.stacks:
        draft.keep(ended, merged_into=newer.id, lapsed=False)
        back = draft.keep(newer.after(back))
    else:
        draft.keep(ended, lapsed=False, healed=False)
        draft.keep(newer, displaced=[*newer.displaced, ended.id])
        return
    if report:
        draft.report("update" if newer else "add", back)


def _as_before(dose: Dose, root: Resolution, effect: ConditionEffect) -> Dose:
    changes: dict[str, object] = {"counted": [seq for seq in dose.counted if seq != root.seq]}
    if dose.from_format_1 and effect.op == "update" and root.seq not in dose.counted:
        changes["turns"] = (dose.turns or 0) + 1
    if dose.used_by == root.id:
        changes["used_by"] = None
    if root.seconds and dose.seconds is not None and dose.ran_during(root.seq):
        changes["seconds"] = dose.seconds + root.seconds
    return dose.model_copy(update=changes)


def _replacement_has_ended(draft: Draft, parts: list[Record], replaced: Instance) -> bool:
    """Undoing a replacement brings the older instance back, unless the newer one has itself ended since."""
    own = {None, *(part.resolution.id for part in parts)}
    on_its_bearer = (effect for part in parts for _, effect in part.effects_on(replaced.token))
    return any(
        newer.condition == replaced.condition and newer.ended_by not in own
        for newer in _put_on(draft, parts[0], on_its_bearer)
    )


def _still_drawn(draft: Draft, instance: Instance) -> bool:
    """Whether clients may still show an instance that has ended, because they were never told of its end."""
    ending = draft.state.record(instance.ended_by or "")
    return draft.changes.deliver and ending is not None and ending.pending and not ending.offered


def _reverse(draft: Draft, effect: Effect, ref: EffectRef, histories: dict[str, HpHistory]) -> None:
    token, name = effect.token, effect.token_name
    match effect:
        case AttributeEffect():
            draft.change_attribute(token, name, effect.attribute, -effect.delta, ref)
        case ItemEffect():
            about = draft.about(token, name, "item_restored", item=draft.pack.label(effect.item, draft.lang))
            draft.effects.append(ItemEffect(**about, item=effect.item, change="restored", reverses=[ref]))
        case DeathEffect() if token in histories:
            if deaths := histories.pop(token).deaths_to_reverse():
                draft.effects.append(ReviveEffect(**draft.about(token, name, "revive"), reverses=deaths))
        case ReviveEffect():
            draft.effects.append(DeathEffect(**draft.about(token, name, "death"), reverses=[ref]))
