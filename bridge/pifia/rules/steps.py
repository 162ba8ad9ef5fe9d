"""What each of a pack's verbs does."""

from functools import partial
from typing import assert_never

from pifia.rules.guards import Scope
from pifia.rules.inquiry import Inquiry, Need, together
from pifia_schemas.dice import parse
from pifia_schemas.effects import DeathEffect, ItemEffect
from pifia_schemas.pack.steps import ChangeAttribute, Damage, DropTo, Halve, Inflict, Kill, LoseItem, Step
from pifia_schemas.pack.values import Wording
from pifia_schemas.text.describe import counted
from pifia_schemas.tokens import Token

DIED = "died"


def run(scope: Scope, step: Step) -> str | None:
    """Returns DIED for a death, and the instance's id for a condition."""
    inquiry, token = scope.inquiry, scope.subject()
    match step:
        case Damage():
            _damage(inquiry, token, step)
        case Halve():
            _halve(inquiry, token)
        case DropTo():
            return _drop_to(inquiry, token, step)
        case Kill():
            return _kill(inquiry, token)
        case Inflict():
            return _inflict(scope, token, step)
        case ChangeAttribute():
            inquiry.ledger.change_attribute(inquiry.pack, token.id, token.label, step.name, step.add)
        case LoseItem():
            _lose_item(scope, token, step)
        case _:
            assert_never(step)
    return None


def may_kill(step: Step) -> bool:
    return isinstance(step, Kill) or (isinstance(step, DropTo) and step.already_there == "dies")


def _damage(inquiry: Inquiry, token: Token, step: Damage) -> None:
    amount = 0
    if step.times:
        inquiry.know_damage()
        unmultiplied = (
            _modifier(inquiry) if inquiry.pack.settings.multiply == "dice" and step.times > 1 else 0
        )
        damage = inquiry.damage()
        amount = damage + max(0, damage - unmultiplied) * (step.times - 1)
    if step.plus:
        amount += inquiry.roll("bonus", step.plus)
    inquiry.hurt(token, amount, ordinary=step.times > 0)


def _modifier(inquiry: Inquiry) -> int:
    case = inquiry.case
    given = parse(case.weapon.damage).modifier if case.weapon.damage else None
    return inquiry.number("damage_modifier", case.tokens[case.actor], given)


def _halve(inquiry: Inquiry, token: Token) -> None:
    half = inquiry.pack.settings.half
    whole = inquiry.hp(token) if half.of == "current" else inquiry.number("max_hp", token, token.max_hp)
    inquiry.hurt(token, max(whole // 2, inquiry.damage() if half.at_least_damage else 0))


def _drop_to(inquiry: Inquiry, token: Token, step: DropTo) -> str | None:
    hp, max_hp = together(partial(inquiry.hp, token), partial(inquiry.number, "max_hp", token, token.max_hp))
    floor = -(-max_hp * step.percent_of_max // 100)
    if hp <= floor and step.already_there == "dies":
        return _kill(inquiry, token)
    inquiry.hurt(token, hp - floor)
    return None


def _kill(inquiry: Inquiry, token: Token) -> str:
    # Death is certain whatever the HP, so unknown HP is not worth a question.
    inquiry.hurt(token, token.hp or 0)
    inquiry.ledger.effects.append(DeathEffect(**inquiry.ledger.about(token.id, token.label, "death")))
    return DIED


def _inflict(scope: Scope, token: Token, step: Inflict) -> str | None:
    inquiry, ledger = scope.inquiry, scope.inquiry.ledger
    detail, detail_name = _detail(scope, token, step.detail)
    turns = inquiry.roll("turns", step.turns) if step.turns else None
    if turns is not None and turns < 1:
        return None
    instance = ledger.put_on(
        inquiry.pack, token, step.name, turns, detail=detail, detail_name=detail_name, took=step.attributes
    )
    for attribute, delta in step.attributes.items():
        ledger.change_attribute(inquiry.pack, token.id, token.label, attribute, delta)
    return instance.id


def _detail(scope: Scope, token: Token, source: str | None) -> tuple[str | None, Wording | None]:
    inquiry, pack = scope.inquiry, scope.inquiry.pack
    if source is None:
        return None, None
    if source not in pack.lists:
        other = scope.find("attacker" if source == "attacker" else "target")
        return (other.id, Wording(es=other.label)) if other else (None, None)
    options = pack.lists[source].options
    if pack.lists[source].picked_by == "dice":
        picked = options[inquiry.roll(source, f"1d{len(options)}") - 1]
    else:
        labels = {option: pack.label(option, inquiry.ledger.lang) for option in options}
        need = Need(source, token.id, "choice", inquiry.ledger.say("ask_choice", token=token.label), labels)
        picked = str(inquiry.fact(need.key, None, lambda: need))
    return picked, Wording(es=pack.label(picked, "es"), en=pack.label(picked, "en"))


def remember_damage(inquiry: Inquiry, instance_id: str) -> None:
    """Notes the hit's damage on a condition whose removal repeats it. The condition itself never waits."""
    ledger = inquiry.ledger
    if instance := ledger.changes.instances.get(instance_id) or ledger.state.instance(instance_id):
        ledger.keep(instance, damage=inquiry.damage())


def _lose_item(scope: Scope, token: Token, step: LoseItem) -> None:
    inquiry, ledger = scope.inquiry, scope.inquiry.ledger
    by = scope.find(step.by) if step.by else None
    cells = max(0, inquiry.roll("distance", step.cells)) if step.cells else None
    key = "item_taken_by" if by and step.change == "taken" else f"item_{step.change}"
    item = inquiry.pack.label(step.name, ledger.lang)
    about = ledger.about(token.id, token.label, key, item=item, by=by.label if by else None)
    if cells is not None:
        about["text"] += " " + ledger.say("item_lands", cells=counted(ledger.lang, "cells", cells))
    ledger.effects.append(
        ItemEffect(**about, item=step.name, change=step.change, cells=cells, by=by.id if by else None)
    )
