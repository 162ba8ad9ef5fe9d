"""One effect of Dorman Lakely's module as steps, with the conditions that those need."""

import re
from functools import cache
from typing import Annotated, Literal

from pydantic import ConfigDict, Field
from pydantic.alias_generators import to_camel

from pifia.importing.notation.words import folded
from pifia_exporters.carrying import as_document
from pifia_schemas.base import Model
from pifia_schemas.lang import LANGS, Message, say
from pifia_schemas.pack import Pack, load_pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.values import Wording

_ABILITIES = ("str", "dex", "con", "int", "wis", "cha")
_SAVES = [f"{ability}_save" for ability in _ABILITIES]
_ROLLS = {
    "all": ["attack", "ability_check", *_SAVES],
    "attack.all": ["attack"],
    "ability.all": ["ability_check"],
    "save.all": _SAVES,
    **{f"save.{ability}": [f"{ability}_save"] for ability in _ABILITIES},
}
# No tabletop reports these to Pifia. Each becomes a kind of roll that only the turn's reminder names.
_NARROW_ROLLS = {
    "attack.mwak": "melee_weapon_attack",
    "attack.rwak": "ranged_weapon_attack",
    "attack.msak": "melee_spell_attack",
    "attack.rsak": "ranged_spell_attack",
    "concentration": "concentration",
    **{f"ability.{ability}": f"{ability}_check" for ability in _ABILITIES},
}
# 2W is two dice of the weapon's size, and 2WB all its dice twice. S is the same for a spell.
_OF_THE_WEAPON = re.compile(r"([1-9][0-9]?)[WS](B?)", re.IGNORECASE)
_FOR_GOOD = -1

_Words = Annotated[str, Field(min_length=1, max_length=60)]


class Effect(Model):
    """A result's flags."""

    model_config = ConfigDict(alias_generator=to_camel, extra="allow")

    effect_type: Literal[
        "none", "condition", "damage", "save", "disarm", "penalty", "advantage", "disadvantage", "attackAlly"
    ]
    effect_condition: _Words | None = None
    effect_name: _Words | None = None
    duration: Annotated[int, Field(ge=_FOR_GOOD, le=1000)] | None = None
    damage_formula: Annotated[str, Field(pattern=r"^[0-9A-Za-z +*/()-]{1,60}$")] | None = None
    damage_type: Annotated[str, Field(pattern=r"^[a-z]{1,40}$")] | None = None
    save_dc: Annotated[int, Field(ge=1, le=1000)] | None = Field(default=None, alias="saveDC")
    save_ability: Literal["str", "dex", "con", "int", "wis", "cha"] | None = None
    fail_effect: str | None = Field(default=None, description="Only words: the module never plays it.")
    penalty_type: Literal["ac", "attack"] | None = None
    penalty_value: Annotated[int, Field(ge=-1000, le=1000)] | None = None
    advantage_scope: _Words | Annotated[list[_Words], Field(max_length=30)] | None = None
    advantage_target: Literal["self", "grants"] = "self"


class UnknownValueError(Exception):
    """A flag that its effect needs is missing, or says something that the module doesn't know either."""

    def __init__(self, flag: str) -> None:
        self.flag = flag


class Translator:
    """Makes the steps of one table, whose `outcome` is `crit`, `fumble`, or empty if that is not known."""

    def __init__(self, outcome: str) -> None:
        self._outcome = outcome
        self._game = _d20()
        self._conditions = {name: as_document(rule) for name, rule in self._game.conditions.items()}
        self._labels = {name: as_document(label) for name, label in self._game.labels.items()}
        self.standard = frozenset(self._game.conditions)

    def needs(self) -> Document:
        """All that the steps so far may name."""
        game = self._game.model_dump(include={"questions", "actions"}, exclude_defaults=True)
        settings = {"check": self._game.settings.check}
        return game | {"conditions": self._conditions, "labels": self._labels, "settings": settings}

    def translate(self, effect: Effect) -> tuple[list[Document], list[Message]]:
        """The steps, and a notice for whatever they leave to the GM."""
        match effect.effect_type:
            case "advantage" | "disadvantage":
                return self._advantage(effect)
            case "condition":
                return [self._condition(effect)], []
            case "damage":
                return [_damage(effect)], []
            case "save":
                return [self._save(effect)], []
            case "penalty":
                return [self._penalty(effect)], []
            case "disarm":  # It is the attacker's weapon, even on a critical.
                who = {} if self._outcome == "fumble" else {"who": "attacker"}
                dropped = {"do": "item", "name": "weapon", "change": "dropped"}
                return [dropped | who, {"do": "condition", "name": "disarmed"} | who], []
            case "attackAlly":
                return [{"do": "damage", "who": "nearest_ally", "if": ["hit"]}], []
            case "none":
                return [], []

    def _condition(self, effect: Effect) -> Document:
        if not effect.effect_condition:
            raise UnknownValueError("effectCondition")
        name = effect.effect_condition.lower()
        if name not in self.standard:
            name = self._define(name, {"name": name.capitalize()})
        return _put_on(name, effect.duration)

    def _save(self, effect: Effect) -> Document:
        """A success escapes the condition, and halves the damage."""
        if not (effect.save_ability and effect.save_dc):
            raise UnknownValueError("saveDC" if effect.save_ability else "saveAbility")
        save = f"{effect.save_ability}_save"
        check: Document = {"do": "check", "name": save, "roll": self._game.settings.check}
        check |= {"add": f"@self.{save}", "at_least": effect.save_dc}
        check["failed"] = [self._condition(effect)] if effect.effect_condition else []
        if effect.damage_formula:
            damage = _damage(effect)
            check["failed"].append(damage)
            check["passed"] = [damage | {"amount": f"({damage['amount']}) / 2"}]
        return check

    def _penalty(self, effect: Effect) -> Document:
        attribute, add = effect.penalty_type, effect.penalty_value
        if attribute is None or add is None:
            raise UnknownValueError("penaltyValue" if attribute else "penaltyType")
        name = _wording(f"penalty_{attribute}", add=f"{add:+}")
        rule = {"name": name, "modifiers": {attribute: add}, "icon": "icons/svg/downgrade.svg"}
        its_id = self._define(f"{attribute} {'minus' if add < 0 else 'plus'} {abs(add)}", rule)
        return _put_on(its_id, _FOR_GOOD if effect.duration is None else effect.duration)

    def _advantage(self, effect: Effect) -> tuple[list[Document], list[Message]]:
        """What a fumble `grants` is the target's own. What a critical grants is for rolls against it."""
        scopes = (
            [effect.advantage_scope] if isinstance(effect.advantage_scope, str) else effect.advantage_scope
        )
        if not scopes or any(scope not in _ROLLS | _NARROW_ROLLS for scope in scopes):
            raise UnknownValueError("advantageScope")
        grants = effect.advantage_target == "grants"
        if grants and not self._outcome:
            return [], [Message("carrying.whose_advantage")]
        rolls, reminded = [], []
        for scope in scopes:
            kinds = _ROLLS.get(scope) or [_NARROW_ROLLS[scope]]
            if grants and self._outcome == "crit":
                kinds = [self._against(scope)]
            elif scope in _NARROW_ROLLS:
                self._labels[kinds[0]] = _wording(f"roll_{kinds[0]}")
            if kinds[0] not in self._game.labels:
                reminded.append(Message("carrying.only_reminded", roll=Wording(**self._labels[kinds[0]])))
            rolls += kinds
        mode = effect.effect_type
        icon = f"icons/svg/{'upgrade' if mode == 'advantage' else 'downgrade'}.svg"
        rule = {"name": effect.effect_name or _wording(mode), mode: list(dict.fromkeys(rolls)), "icon": icon}
        step = _put_on(self._define(effect.effect_name or mode, rule), effect.duration)
        return [step | ({"who": "target"} if grants and self._outcome == "fumble" else {})], reminded

    def _against(self, scope: str) -> str:
        """The kind of roll for those of this scope that others make against the bearer."""
        if scope == "attack.all":
            return "attacks_against"
        named = _NARROW_ROLLS.get(scope) or scope.replace(".", "_")
        rolls = _ROLLS.get(scope, [])
        is_one_save = len(rolls) == 1 and rolls[0] in _SAVES
        roll = self._game.labels[rolls[0]] if is_one_save else Message(f"carrying.roll_{named}")
        self._labels[f"{named}_against"] = _wording("roll_against", roll=roll)
        return f"{named}_against"

    def _define(self, name: str, rule: Document) -> str:
        """The id of a condition of the table's own. Two rows may give one name to different things."""
        stem = "_".join(re.findall("[a-z0-9]+", folded(name)))[:60] or "effect"
        its_id, count = stem, 1
        while self._conditions.setdefault(its_id, rule) != rule:
            count += 1
            its_id = f"{stem}_{count}"
        return its_id


@cache
def _d20() -> Pack:
    return load_pack("d20")


def _wording(key: str, **args: object) -> Document:
    return {lang: say(lang, f"carrying.{key}", **args) for lang in LANGS}


def _put_on(name: str, duration: int | None) -> Document:
    """A duration of 0 lasts to the end of the bearer's next turn, which is also what 1 round comes to."""
    turns = {} if duration == _FOR_GOOD else {"turns": duration or 1}
    return {"do": "condition", "name": name, **turns}


def _damage(effect: Effect) -> Document:
    """It comes on top of the hit's own damage."""
    if not effect.damage_formula:
        raise UnknownValueError("damageFormula")
    amount = effect.damage_formula
    found = _OF_THE_WEAPON.fullmatch(amount)
    if found:
        amount = " + ".join(["@weapon.dice"] * int(found[1])) if found[2] else f"{found[1]}d(@weapon.faces)"
    kind = {} if effect.damage_type in (None, "weapon", "spell") else {"type": effect.damage_type}
    return {"do": "damage", "amount": amount, **kind}
