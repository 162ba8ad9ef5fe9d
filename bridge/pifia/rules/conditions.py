"""Putting conditions on, and the ways in which they end."""

from pifia.rules.draft import Draft
from pifia.rules.instances import Dose, Instance, Lowering
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.tokens import Token
from pifia_schemas.unchecked import unchecked


def _alike(draft: Draft, token: str, condition: str, rule: Condition) -> list[Instance]:
    """The instances that a new one can't run beside."""
    return [] if rule.stacks is True else [i for i in draft.conditions(token) if i.condition == condition]


def merge_target(draft: Draft, token: str, condition: str, rule: Condition) -> Instance | None:
    """The instance that a new dose would join. It keeps its own rule, even if the pack's has changed."""
    if not rule.merges:
        return None
    alike = _alike(draft, token, condition, rule)
    return next((instance for instance in alike if instance.rule.stacks == rule.stacks), None)


def put_on(draft: Draft, token: Token, condition: str, rule: Condition, dose: Dose) -> Instance:
    if rule.merges:
        dose = dose.model_copy(update={"value": dose.value or 1})
        if borne := merge_target(draft, token.id, condition, rule):
            return _merge(draft, borne, dose)
    for old in _alike(draft, token.id, condition, rule):
        take_off(draft, old)
    instance = unchecked(Instance)(
        id=f"{draft.seq}.{len(draft.changes.instances) + 1}",
        token=token.id,
        token_name=token.label,
        condition=condition,
        rule=rule,
        doses=[dose],
    )
    draft.report("add", draft.keep(instance))
    return instance


def _merge(draft: Draft, instance: Instance, dose: Dose) -> Instance:
    number = instance.last_number + 1
    merged = draft.keep(instance, doses=[*instance.doses, dose.model_copy(update={"number": number})])
    draft.report("update", merged)
    return merged


def take_off(draft: Draft, instance: Instance, *, healed: bool = False) -> None:
    draft.report("remove", draft.keep(instance, ended_by=draft.event.event_id, healed=healed))


def lower(draft: Draft, instance: Instance, amount: int) -> None:
    """One that has no value counts as 1, and so ends."""
    if amount <= 0:
        return
    lowering = Lowering(origin=draft.origin, after_dose=instance.last_number, amount=amount)
    lowered = draft.keep(instance, lowerings=[*instance.lowerings, lowering])
    if lowered.spent:
        draft.report("remove", draft.keep(lowered, ended_by=draft.event.event_id, lapsed=True))
    else:
        draft.report("update", lowered)


def run_down(draft: Draft, counted: Instance) -> bool:
    """Saves an instance whose timers have just moved on. Returns whether it has run out."""
    if not counted.spent:
        draft.report("update", draft.keep(counted))
        return False
    # Once its `on_expire` has run, only an undo of that same event may bring it back.
    ended = draft.keep(counted, ended_by=draft.event.event_id, lapsed=not counted.rule.on_expire)
    draft.report("remove", ended)
    return True


def use_up(draft: Draft, token: str, roll: str) -> tuple[str, ...]:
    """Ends what lasted until the token's next roll of that name. Returns the instances that have run out."""
    ran_out = []
    for instance in draft.affecting_rolls(token):
        waiting = [dose.number for dose in instance.doses if dose.until == roll and not dose.used_by]
        if waiting and run_down(draft, instance.with_doses(waiting, used_by=draft.origin)):
            ran_out.append(instance.id)
    return tuple(ran_out)


def pass_time(draft: Draft, seconds: int) -> tuple[str, ...]:
    """Returns the instances that have run out, in the order in which they did."""
    timed = [i for i in draft.on_other_clocks() if any(dose.seconds is not None for dose in i.doses)]
    ran_out = []
    for instance in sorted(timed, key=lambda instance: instance.endings.seconds or 0) if seconds else []:
        doses = [
            dose if dose.seconds is None else dose.model_copy(update={"seconds": dose.seconds - seconds})
            for dose in instance.doses
        ]
        if run_down(draft, instance.model_copy(update={"doses": doses})):
            ran_out.append(instance.id)
    return tuple(ran_out)
