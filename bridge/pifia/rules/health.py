"""Hit points that no table changes: an ordinary hit, healing, rest, and the GM's word on life and death."""

from pifia.rules.bearing import totals_of
from pifia.rules.draft import Draft, MadeRoll
from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.effects import DeathEffect, ReviveEffect
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import HpEvent, PassTimeEvent
from pifia_schemas.formulas import Thrown
from pifia_schemas.formulas.damage import typed_damage
from pifia_schemas.lang import say
from pifia_schemas.pack.verbs.stage import Part
from pifia_schemas.tokens import Token


def change_hp(draft: Draft, event: HpEvent) -> None:
    """The dice are thrown once, however many targets there are, as for a fireball."""
    tokens = {token.id: token for token in event.tokens or []}
    targets = [tokens.get(target) or Token(id=target) for target in dict.fromkeys(event.targets)]
    if event.dead is not None:
        title = "death" if event.dead else "revival"
        for token in targets:
            (_kill if event.dead else _revive)(draft, token)
    elif event.damage is not None:
        title, parts = "damage", _throw(draft, "damage", event.damage, event.type)
        for token in targets:
            _hurt(draft, token, parts)
    elif event.healing is not None:
        title, parts = "healing", _throw(draft, "healing", event.healing)
        for token in targets:
            _heal_up_to_maximum(draft, token, parts)
    else:
        gaps = [(token, (event.to or 0) - _hp(token)) for token in targets]
        title = "damage" if any(gap < 0 for _, gap in gaps) else "healing"
        for token, gap in gaps:
            if gap < 0:
                _hurt(draft, token, [Part(-gap)])
            else:
                _heal(draft, token, gap)
    draft.title = say(draft.lang, f"tracker.title_{title}")


def rest(draft: Draft, event: PassTimeEvent) -> None:
    """It comes after the time has passed, so whoever a countdown has killed meanwhile gets nothing."""
    assert event.rest
    draft.title, draft.quiet = say(draft.lang, "tracker.title_rest"), False
    died = {effect.token for effect in draft.effects if isinstance(effect, DeathEffect)}
    for token in event.tokens or []:
        if token.id in event.rest.resting and token.id not in died:
            missing = _missing_hp(draft, token)
            if missing and event.rest.healing is None:
                _heal(draft, token, missing, excess=NUMBER_LIMIT)  # All of them, however many that had been.
            elif missing and event.rest.healing:
                _heal_up_to_maximum(
                    draft, token, _throw(draft, "healing", event.rest.healing, token=token.id)
                )


def _throw(
    draft: Draft, name: str, text: str, kind: str | None = None, token: str | None = None
) -> list[Part]:
    damage = typed_damage(text)
    throws = [(draft.throw(formula), own or kind) for formula, own in damage.parts]
    parts = [Part(max(0, thrown.total), own and own.casefold()) for thrown, own in throws]
    if damage.whole.throws_dice:
        whole = Thrown.of_all(sum(thrown.total for thrown, _ in throws), [thrown for thrown, _ in throws])
        draft.rolls.append(MadeRoll(name, damage.whole.text, whole, token, parts if len(parts) > 1 else ()))
    return [part for part in parts if part.amount]


def _hp(token: Token) -> int:
    if token.hp is None:
        raise InvalidError("tracker.needs_hp", field="tokens", token=token.label)
    return token.hp


def _missing_hp(draft: Draft, token: Token) -> int:
    """How far it is from its maximum, with its modifiers and with what this event has done so far."""
    if token.max_hp is None:
        raise InvalidError("tracker.needs_hp", field="tokens", token=token.label)
    modifier = totals_of(draft.affecting_rolls(token.id))[0].get("max_hp", 0)
    maximum = token.max_hp - (token.modifiers or {}).get("max_hp", 0) + modifier
    own_hp = draft.hp_so_far(token.id, _hp(token)) - (token.temp_hp or 0)
    return max(0, maximum - own_hp)


def _hurt(draft: Draft, token: Token, parts: list[Part]) -> None:
    if not parts:
        draft.lines.append(say(draft.lang, "tracker.unchanged", token=token.label))
        return
    change = draft.hp_change(token, token.hp)
    change.hurt(parts, ordinary=False)
    if token.living and change.after == 0:
        draft.lines.append(say(draft.lang, "tracker.falls", token=token.label))


def _heal_up_to_maximum(draft: Draft, token: Token, parts: list[Part]) -> None:
    amount, missing = sum(part.amount for part in parts), _missing_hp(draft, token)
    _heal(draft, token, min(amount, missing), excess=max(0, amount - missing))


def _heal(draft: Draft, token: Token, amount: int, excess: int = 0) -> None:
    if amount:
        # The GM may set hit points above the maximum.
        ceiling = draft.hp_so_far(token.id, _hp(token)) + max(amount, _missing_hp(draft, token))
        draft.hp_change(token, token.hp).heal(amount, ceiling, excess)
    else:
        draft.lines.append(say(draft.lang, "tracker.unchanged", token=token.label))


def _kill(draft: Draft, token: Token) -> None:
    if token.hp is not None and token.hp > 0:
        draft.hp_change(token, token.hp).hurt([Part(token.hp)], ordinary=False)
    draft.effects.append(DeathEffect(**draft.about(token.id, token.label, "death")))


def _revive(draft: Draft, token: Token) -> None:
    draft.effects.append(ReviveEffect(**draft.about(token.id, token.label, "revive")))
    if not token.living:
        draft.hp_change(token, token.hp).heal(1 - _hp(token), 1)
