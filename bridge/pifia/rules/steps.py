"""What each of a pack's verbs does."""

from functools import partial
from typing import assert_never

from pifia.rules.attempt import Attempt, MissingFact, together
from pifia.rules.guards import StepContext
from pifia_schemas.dice import parse
from pifia_schemas.effects import DeathEffect, ItemEffect
from pifia_schemas.pack.steps import ChangeAttribute, Damage, DropTo, Halve, Inflict, Kill, LoseItem, Step
from pifia_schemas.pack.values import Wording
from pifia_schemas.text.describe import counted
from pifia_schemas.tokens import Token


def run(context: StepContext, step: Step) -> None:
    attempt, token = context.attempt, context.subject()
    match step:
        case Damage():
            _damage(attempt, token, step)
        case Halve():
            _halve(attempt, token)
        case DropTo():
            _drop_to(context, token, step)
        case Kill():
            _kill(context, token)
        case Inflict():
            _inflict(context, token, step)
        case ChangeAttribute():
            attempt.draft.change_attribute(attempt.pack, token.id, token.label, step.name, step.add)
        case LoseItem():
            _lose_item(context, token, step)
        case _:
            assert_never(step)


def may_kill(step: Step) -> bool:
    return isinstance(step, Kill) or (isinstance(step, DropTo) and step.already_there == "dies")


def _damage(attempt: Attempt, token: Token, step: Damage) -> None:
    amount = 0
    if step.times:
        attempt.know_damage()
        unmultiplied = (
            _modifier(attempt) if attempt.pack.settings.multiply == "dice" and step.times > 1 else 0
        )
        damage = attempt.damage()
        amount = damage + max(0, damage - unmultiplied) * (step.times - 1)
    if step.plus:
        amount += attempt.roll("bonus", step.plus)
    attempt.hurt(token, amount, ordinary=step.times > 0)


def _modifier(attempt: Attempt) -> int:
    case = attempt.case
    given = parse(case.weapon.damage).modifier if case.weapon.damage else None
    return attempt.number("damage_modifier", case.tokens[case.actor], given)


def _halve(attempt: Attempt, token: Token) -> None:
    half = attempt.pack.settings.half
    whole = attempt.hp(token) if half.of == "current" else attempt.number("max_hp", token, token.max_hp)
    attempt.hurt(token, max(whole // 2, attempt.damage() if half.at_least_damage else 0))


def _drop_to(context: StepContext, token: Token, step: DropTo) -> None:
    attempt = context.attempt
    hp, max_hp = together(partial(attempt.hp, token), partial(attempt.number, "max_hp", token, token.max_hp))
    floor = -(-max_hp * step.percent_of_max // 100)
    if hp <= floor and step.already_there == "dies":
        _kill(context, token)
    else:
        attempt.hurt(token, hp - floor)


def _kill(context: StepContext, token: Token) -> None:
    attempt = context.attempt
    # Death is certain whatever the HP, so unknown HP is not worth a question.
    attempt.hurt(token, token.hp or 0)
    attempt.draft.effects.append(DeathEffect(**attempt.draft.about(token.id, token.label, "death")))
    attempt.case.killed.append(context.place)


def _inflict(context: StepContext, token: Token, step: Inflict) -> None:
    attempt, draft = context.attempt, context.attempt.draft
    detail, detail_name = _detail(context, token, step.detail)
    turns = attempt.roll("turns", step.turns) if step.turns else None
    if turns is not None and turns < 1:
        return
    instance = draft.put_on(
        attempt.pack, token, step.name, turns, detail=detail, detail_name=detail_name, took=step.attributes
    )
    for attribute, delta in step.attributes.items():
        draft.change_attribute(attempt.pack, token.id, token.label, attribute, delta)
    attempt.case.inflicted[context.place] = instance.id


def _detail(context: StepContext, token: Token, source: str | None) -> tuple[str | None, Wording | None]:
    attempt, pack = context.attempt, context.attempt.pack
    if source is None:
        return None, None
    if source not in pack.lists:
        other = context.find("attacker" if source == "attacker" else "target")
        return (other.id, Wording(es=other.label)) if other else (None, None)
    options = pack.lists[source].options
    if pack.lists[source].picked_by == "dice":
        picked = options[attempt.roll(source, f"1d{len(options)}") - 1]
    else:
        labels = {option: pack.label(option, attempt.draft.lang) for option in options}
        need = MissingFact(
            source, token.id, "choice", attempt.draft.say("ask_choice", token=token.label), labels
        )
        picked = str(attempt.fact(need.key, None, lambda: need))
    return picked, Wording(es=pack.label(picked, "es"), en=pack.label(picked, "en"))


def remember_damage(attempt: Attempt, instance_id: str) -> None:
    """Notes the hit's damage on a condition whose removal repeats it. The condition itself never waits."""
    draft = attempt.draft
    if instance := draft.changes.instances.get(instance_id) or draft.state.instance(instance_id):
        draft.keep(instance, damage=attempt.damage())


def _lose_item(context: StepContext, token: Token, step: LoseItem) -> None:
    attempt, draft = context.attempt, context.attempt.draft
    by = context.find(step.by) if step.by else None
    cells = max(0, attempt.roll("distance", step.cells)) if step.cells else None
    key = "item_taken_by" if by and step.change == "taken" else f"item_{step.change}"
    item = attempt.pack.label(step.name, draft.lang)
    about = draft.about(token.id, token.label, key, item=item, by=by.label if by else None)
    if cells is not None:
        about["text"] += " " + draft.say("item_lands", cells=counted(draft.lang, "cells", cells))
    draft.effects.append(
        ItemEffect(**about, item=step.name, change=step.change, cells=cells, by=by.id if by else None)
    )
