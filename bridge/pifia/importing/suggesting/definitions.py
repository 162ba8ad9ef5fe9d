"""The conditions, actions, labels and questions that a proposal needs, where the pack lacks them."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from zlib import crc32

from pifia.importing.suggesting.meanings import Change, Check, Ongoing
from pifia.importing.suggesting.names import Names
from pifia_schemas.base import Model
from pifia_schemas.lang import LANGS, Lang, catalogue, say
from pifia_schemas.pack.actions import RemoveAction
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.questions import YesOrNo

_HELPLESS = ["move", "attack", "act"]
_BLOCKS = {
    "stunned": _HELPLESS,
    "paralyzed": _HELPLESS,
    "petrified": _HELPLESS,
    "unconscious": _HELPLESS,
    "incapacitated": ["attack", "act"],
    "grappled": ["move"],
    "immobilized": ["move"],
    "restrained": ["move"],
}
_LONGEST_ID = 76


def _wording(words: Callable[[Lang], str]) -> Document:
    return {lang: words(lang) for lang in LANGS}


def _say(key: str, **args: object) -> Document:
    return _wording(lambda lang: say(lang, f"suggesting.{key}", **args))


@dataclass
class Definitions:
    """Gathers one proposal's `needs`. Each method returns the id to use."""

    names: Names
    needs: Document = field(default_factory=dict)

    def state(self, name: str) -> str:
        """A well-known condition. Games differ on the rest of what it does, so that is left to the GM."""
        if name in self.names.pack.conditions:
            return name
        blocks = {"blocks": list(_BLOCKS[name])} if name in _BLOCKS else {}
        return self._condition(name, {"name": _say(f"state_{name}"), **blocks})

    def ongoing(self, damage: Ongoing) -> str:
        step = {"do": "damage", "amount": damage.amount}
        types = self.names.pack.settings.damage_types
        if damage.type and (damage.type in types or (not types and damage.type != "bleed")):
            step["type"] = self.label(damage.type)
        kind = "bleeding" if damage.type == "bleed" else "ongoing"
        typed = step.get("type", "") if kind == "ongoing" else ""

        def name(lang: Lang) -> str:
            amount = f"{damage.amount} {self._label(typed, lang)}" if typed else damage.amount
            return say(lang, f"suggesting.{kind}", amount=amount)

        moment = "at_end" if damage.hook == "on_turn_end" else ""
        usual = self.names.condition("bleeding") if kind == "bleeding" else ""
        own = self.names.pack.conditions.get(usual)
        looks = own.model_dump(include={"icon", "marker"}, exclude_defaults=True) if own else {}
        definition = {"name": _wording(name), damage.hook: [step], **looks}
        chosen = self._condition(f"{kind} {damage.amount} {typed} {moment}", definition)
        self._remedy_like(usual, chosen, damage.amount)
        return chosen

    def change(self, change: Change) -> str:
        if change.how == "blocks":
            blocked = "_".join(change.what)
            return self._condition(
                f"cannot {blocked}", {"name": _say(f"cannot_{blocked}"), "blocks": list(change.what)}
            )
        what = [self.label(name) for name in change.what]
        saves = self.names.saves
        every_save = len(saves) > 1 and set(saves) <= set(what)
        shown = [name for name in what if name not in saves] + ["saves"] if every_save else what
        is_a_modifier = change.how[0] in "+-"

        def name(lang: Lang) -> str:
            listed = ", ".join(self._label(each, lang) for each in shown)
            return say(
                lang, f"suggesting.{'modifier' if is_a_modifier else change.how}", what=listed, by=change.how
            )

        amount = change.how.removeprefix("+")
        figure = int(amount) if amount.removeprefix("-").isdecimal() else amount
        does = (
            {"modifiers": dict.fromkeys(what, figure)} if is_a_modifier else {change.how: what, "terse": True}
        )
        return self._condition(f"{' '.join(shown)} {change.how}", {"name": _wording(name), **does})

    def label(self, name: str) -> str:
        if name not in self.names.pack.labels and f"label_{name}" in catalogue("suggesting"):
            self.needs.setdefault("labels", {})[name] = _say(f"label_{name}")
        return name

    def hit(self) -> str:
        """The question whether a stray attack lands."""
        if "hit" in self.names.pack.questions:
            return "hit"
        return self._question("stray_hit", {"text": _say("hits", token="{token}"), "yes": _say("hits_yes")})

    def failure(self, check: Check) -> str:
        """The question whether somebody fails a check that can't be rolled, for want of a DC or a score."""
        kind = "save" if check.saving else "check"

        def roll(lang: Lang) -> str:
            score = self._label(check.ability or check.attribute or "", lang)
            if not check.ability and check.attribute:
                score = self.names.pack.label(check.attribute, lang)
            named = say(lang, f"suggesting.{kind}_of" if score else f"suggesting.{kind}", score=score)
            return say(lang, "suggesting.with_dc", roll=named, dc=check.dc) if check.dc else named

        text = _wording(lambda lang: say(lang, "suggesting.fails", token="{token}", roll=roll(lang)))
        yes = _wording(lambda lang: say(lang, "suggesting.fails_yes", roll=roll(lang)))
        name = f"fails {check.ability or check.attribute or ''} {kind} {check.dc or ''}"
        return self._question(name, {"text": text, "yes": yes})

    def _remedy_like(self, usual: str, condition: str, amount: str) -> None:
        """Copies each action that ends the pack's `usual` condition, so that it can end this one too."""
        actions = self.names.pack.actions
        for name, action in actions.items():
            if isinstance(action, RemoveAction) and usual in action.one_of and condition not in action.one_of:
                copy = action.model_dump(exclude_defaults=True, exclude={"redefinable"})
                copy["name"] = {lang: f"{action.name.say(lang)} ({amount})" for lang in LANGS}
                self._define(
                    "actions", actions, RemoveAction, f"{name} {amount}", copy | {"one_of": [condition]}
                )

    def _label(self, name: str, lang: Lang) -> str:
        if name not in self.names.pack.labels and f"label_{name}" in catalogue("suggesting"):
            return say(lang, f"suggesting.label_{name}")
        return self.names.pack.label(name, lang)

    def _condition(self, name: str, definition: Document) -> str:
        return self._define("conditions", self.names.pack.conditions, Condition, name, definition)

    def _question(self, name: str, definition: Document) -> str:
        return self._define("questions", self.names.pack.questions, YesOrNo, name, definition)

    def _define(
        self, section: str, own: Mapping[str, Model], model: type[Model], name: str, definition: Document
    ) -> str:
        """Reuses the pack's own if it is this very thing, and never takes the id of another."""
        spelt = name.replace("+", " plus ").replace(" -", " minus ")
        stem = "_".join(re.findall("[a-z0-9]+", spelt))
        if len(stem) > _LONGEST_ID:
            stem = f"{stem[: _LONGEST_ID - 9]}_{crc32(stem.encode()):08x}"
        chosen, count = stem, 1
        while chosen in own and own[chosen] != model.model_validate(definition):
            count += 1
            chosen = f"{stem}_{count}"
        if chosen not in own:
            self.needs.setdefault(section, {})[chosen] = definition
        return chosen
