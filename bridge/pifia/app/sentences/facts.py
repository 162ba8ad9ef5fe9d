"""The sentences for what a pack spells as one string: a guard's entries, and a length of time."""

import re
from dataclasses import dataclass, field
from typing import Any

from pifia.app.sentences.amounts import Formula
from pifia.app.sentences.blanks import Choice, Name, Slot, Typed
from pifia.app.sentences.scope import Scope
from pifia.app.sentences.shapes import Fields, Shape
from pifia.app.sentences.writer import Writer
from pifia_schemas.errors import InvalidError, Place
from pifia_schemas.formulas import Comparison
from pifia_schemas.pack.amounts import SECONDS_IN
from pifia_schemas.pack.guards import ROLES, read_entry
from pifia_schemas.sentences import Node

_SIGNS = ("<=", ">=", "==", "!=", "<", ">")


@dataclass(eq=False)
class Spelled(Shape):
    """`spelling` has a `{key}` for each blank. `patterns` are what each may match, if not just anything."""

    spelling: str = ""
    patterns: dict[str, str] = field(default_factory=dict)

    def fields_of(self, value: Any) -> Fields | None:
        pattern = re.escape(self.spelling)
        for key in self.slots:
            pattern = pattern.replace(rf"\{{{key}\}}", f"(?P<{key}>{self.patterns.get(key, '.+')})")
        match = re.fullmatch(pattern, _tidied(value), re.DOTALL)
        return match.groupdict() | {"written": value} if match else None

    def value_of(self, fields: Fields) -> str:
        return self.spelling.format_map(fields)

    def read(self, fields: Fields, scope: Scope) -> Node:
        return super().read(fields, scope) | {"written": fields["written"]}

    def write(self, node: Node, writer: Writer, place: Place) -> Any:
        """While it says the same, it stays as it was written, down to its spaces."""
        value, before = super().write(node, writer, place), node.get("written")
        return before if isinstance(before, str) and _tidied(before) == value else value


def _tidied(entry: str) -> str:
    """A comparison with one space on each side of its sign, and none elsewhere."""
    try:
        read = read_entry(entry)
    except InvalidError:
        return entry
    return f"{read.left.text} {read.operator} {read.right.text}" if isinstance(read, Comparison) else entry


def _spelled(shape: str, spelling: str, start: Fields | None = None, **slots: Slot) -> Spelled:
    choices = {key: slot.values for key, slot in slots.items() if isinstance(slot, Choice)}
    patterns = {key: "|".join(map(re.escape, values)) for key, values in choices.items()}
    return Spelled(shape, slots, start=start or {}, spelling=spelling, patterns=patterns)


def _tags(of_weapons: bool) -> Typed:
    return Typed(lambda scope: dict.fromkeys(scope.tags(of_weapons), ""))


_HOLDER = Choice(["", *(f"{role}." for role in ROLES)])
_OF_THE_TARGET = {"holder": "target."}

FACTS: list[Shape] = [
    _spelled("has_tag", "{holder}tag.{tag}", _OF_THE_TARGET, holder=_HOLDER, tag=_tags(False)),
    _spelled("bears", "{holder}condition.{name}", _OF_THE_TARGET, holder=_HOLDER, name=Name("condition")),
    _spelled("hands_full", "{role}.hands_full", {"role": "target"}, role=Choice(ROLES)),
    _spelled("weapon_type", "weapon.type.{name}", name=Name("type")),
    _spelled("weapon_tag", "weapon.tag.{tag}", tag=_tags(True)),
    _spelled("magical", "weapon.magical"),
    _spelled("thrown", "weapon.thrown"),
    _spelled("dies", "dies"),
    _spelled("check_failed", "check_failed"),
    Spelled(
        "multiple",
        {"left": Formula(), "right": Formula()},
        start={"left": "@natural", "right": "11"},
        spelling="{left}%{right} == 0",
        patterns={"left": r"@[\w.]+", "right": "[0-9]+"},
    ),
    Spelled(
        "compares",
        {"left": Formula(), "sign": Choice(_SIGNS), "right": Formula()},
        start={"left": "@target.hp", "sign": "<=", "right": "0"},
        spelling="{left} {sign} {right}",
        patterns={"sign": "|".join(_SIGNS)},
    ),
    _spelled("answered", "{name}", name=Name("question")),
    _spelled("typed", "{entry}", entry=Typed()),
]

TIME = _spelled(
    "time",
    "{amount} {unit}s",
    {"amount": "1", "unit": "hour"},
    amount=Formula(),
    unit=Choice(list(SECONDS_IN)),
)
