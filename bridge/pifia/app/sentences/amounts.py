"""Formulas with their references in words: `10 + [the attacker's level]` for `10+@attacker.level`."""

import re
from dataclasses import dataclass, replace
from typing import Any

from pifia.app.sentences.blanks import Slot, options_of
from pifia.app.sentences.scope import Scope
from pifia.app.sentences.writer import Writer, expect
from pifia.importing.notation.words import folded
from pifia_schemas.dice import MAX_SIDES
from pifia_schemas.errors import InvalidError, Place
from pifia_schemas.formulas import expression
from pifia_schemas.formulas.parsing import HOLDERS, REFERENCES
from pifia_schemas.lang import LANGS, Lang, say
from pifia_schemas.sentences import Amounts

TO_TYPE_OVER = "…"

_REFERENCE = re.compile(r"@([\w.]+)")
_IN_BRACKETS = re.compile(r"\[([^\[\]]*)\]")
_BETWEEN_TERMS = re.compile(r"(?<=[\w)])(?<!\dd)([-+*/%])")
_WITH_STEPS = ("rows", "conditions", "actions")
_ONLY_IN = {
    "total": ("rows",),
    "natural": ("rows", "tables", "settings"),
    "value": ("conditions",),
    "margin": _WITH_STEPS,
}
_OF_THE_HIT = {
    "double_hit": "@damage*2",
    "half_hit": "@damage/2",
    "weapon_die": "1d(@weapon.faces)",
    "two_weapon_dice": "2d(@weapon.faces)",
}
_DICE = ("1d4", "1d6", "1d8", "1d10", "1d12", "1d20", "1d100", "2d6")
_OTHER_DICE = {"d66": "1d6*10+1d6", "best": "2d20kh1", "worst": "2d20kl1", "exploding": "1d6x"}
_REWORKINGS = {
    "double": "({old}) × 2",
    "halve": "({old}) / 2",
    "negate": "-({old})",
    "floor": "max(1, {old})",
    "ceiling": "min(10, {old})",
}


@dataclass
class Formula(Slot):
    """With `keeps_numbers`, a plain number is written as one, and not as a formula's text."""

    keeps_numbers: bool = False
    max_sides: int = MAX_SIDES
    kind = "formula"

    def read(self, value: Any, scope: Scope) -> str:
        return "" if value is None else in_words(str(value), scope)

    def write(self, draft: Any, writer: Writer, place: Place) -> int | str | None:
        typed = expect(draft, str).strip()
        if not typed:
            return None
        spelled = _IN_BRACKETS.sub(lambda match: f"@{_reference(match[1], writer, place)} ", typed)
        try:
            text = expression(spelled, self.max_sides).text
        except InvalidError as error:
            for key in ("text", "rest"):  # The GM must recognise what is quoted back at them.
                if key in error.message.args:
                    error.message.args[key] = _bracketed(str(error.message.args[key]), writer.scope)
            raise
        return int(text) if self.keeps_numbers and text.removeprefix("-").isdecimal() else text


def in_words(formula: str, scope: Scope) -> str:
    if "@" not in formula:
        return formula
    return _bracketed(_BETWEEN_TERMS.sub(r" \1 ", formula).replace("*", "×"), scope)


def amounts(scope: Scope) -> list[Amounts]:
    """What can be picked to build a formula."""

    def group(key: str, labels: dict[str, str], is_folded: bool = True) -> Amounts:
        return Amounts(title=scope.say(f"amounts-{key}"), options=options_of(labels), folded=is_folded)

    def named(formulas: dict[str, str]) -> dict[str, str]:
        return {in_words(text, scope): scope.say(f"amount-{key}") for key, text in formulas.items()}

    phrases = _phrases(scope)
    usable = [name for name in REFERENCES if scope.section in _ONLY_IN.get(name, (scope.section,))]
    has_steps = scope.section in _WITH_STEPS
    groups = [
        group(
            "hit",
            named(_OF_THE_HIT) | {f"[{phrases[name]}]": phrases[name] for name in usable},
            not has_steps,
        ),
        group("dice", {dice: dice for dice in _DICE} | named(_OTHER_DICE), has_steps),
    ]
    for holder in HOLDERS:
        own = {f"[{phrase}]": phrase for name, phrase in phrases.items() if name.startswith(f"{holder}.")}
        another = f"[{scope.say(f'of-{holder}', what=TO_TYPE_OVER)}]"
        groups.append(group(holder, own | {another: scope.say("new-attribute")}))
    return [*groups, group("rework", named(_REWORKINGS))]


def _bracketed(formula: str, scope: Scope) -> str:
    phrases = _phrases(scope)
    return _REFERENCE.sub(
        lambda match: f"[{phrases[match[1]]}]" if match[1] in phrases else match[0], formula
    )


def _phrases(scope: Scope) -> dict[str, str]:
    """Each reference's words. No two are alike, or they couldn't be read back."""
    attributes = {name: scope.say(f"the-{name}") for name in ("hp", "max_hp")}
    attributes |= {name: label for name, label in scope.vocabularies["attribute"].items() if "-" not in name}
    phrases = {name: _plain_reference(name, scope.lang) for name in REFERENCES}
    seen = set(map(folded, phrases.values()))
    for holder in HOLDERS:
        for name, label in attributes.items():
            phrase = scope.say(f"of-{holder}", what=label.replace("[", "(").replace("]", ")"))
            if folded(phrase) in seen:
                phrase += f" ({name})"
            seen.add(folded(phrase))
            phrases[f"{holder}.{name}"] = phrase
    return phrases


def _plain_reference(name: str, lang: Lang) -> str:
    return say(lang, f"describe.ref_{name.replace('.', '_')}")


def _reference(words: str, writer: Writer, place: Place) -> str:
    """A draft may have been begun in the other language, so both are understood."""
    scope = writer.scope
    scopes = [scope, *(replace(scope, lang=lang) for lang in LANGS if lang != scope.lang)]
    for each in scopes:
        for name, phrase in _phrases(each).items():
            if folded(phrase) == folded(words):
                return name
    if TO_TYPE_OVER in words:
        raise InvalidError("sentences.type_over_dots")
    for each in scopes:
        for holder in reversed(HOLDERS):
            before, _, after = map(re.escape, each.say(f"of-{holder}", what="\0").partition("\0"))
            if match := re.fullmatch(f"{before}(.+){after}", words.strip().replace("’", "'"), re.IGNORECASE):
                writer.note(place, "remark", scope.say("is_new_attribute", name=match[1]))
                return f"{holder}.{writer.named('attribute', match[1])}"
    raise InvalidError("sentences.unknown_amount", text=words[:60])
