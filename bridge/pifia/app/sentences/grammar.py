"""The sentences for each section of a pack."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pifia.app.sentences.amounts import Formula, amounts
from pifia.app.sentences.blanks import Choice, Name, Range, Slot, Typed, Wording
from pifia.app.sentences.modelled import modelled
from pifia.app.sentences.scope import Scope
from pifia.app.sentences.sections import named_by
from pifia.app.sentences.shapes import Fields, Lines, Listed, Nested, Shape
from pifia.app.sentences.steps import changes_to
from pifia.app.sentences.writer import Writer
from pifia_schemas.errors import Place
from pifia_schemas.formulas.throwing import LARGEST_DIE
from pifia_schemas.pack.actions import Aftermath, ContestAction, PlainAction, RemoveAction, SprintAction
from pifia_schemas.pack.board import AimBand, Board, Pace, SupportRule
from pifia_schemas.pack.conditions import Condition, Recovery
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.questions import Chance, Options, YesOrNo
from pifia_schemas.pack.settings import Half, Outcome, Settings
from pifia_schemas.pack.tables import Redirect, Row, RowCheck, Table
from pifia_schemas.sentences import Grammar, Node, Section


class Action(Shape):
    """What an action's `kind` does is said as one clause, `first`, with the keys that only that kind has."""

    def fields_of(self, value: Any) -> Fields | None:
        first = {} if value.get("kind", "plain") == "plain" else {"first": value}
        return {**value, **first}

    def value_of(self, fields: Fields) -> Any:
        rest = {key: value for key, value in fields.items() if key != "first"}
        return rest | fields.get("first", {"kind": "plain"})


class JustTrue(Shape):
    def fields_of(self, value: Any) -> Fields | None:
        return {} if value is True else None

    def value_of(self, fields: Fields) -> bool:
        return True


@dataclass(eq=False)
class Aliased(Shape):
    """One of its keys has an `old` name, which is said in the same words, and kept where it was used."""

    old: str = field(kw_only=True)
    new: str = field(kw_only=True)

    def read(self, fields: Fields, scope: Scope) -> Node:
        if self.old not in fields:
            return super().read(fields, scope)
        return super().read(fields | {self.new: fields[self.old]}, scope) | {"written": self.old}

    def write(self, node: Node, writer: Writer, place: Place) -> Any:
        names = {self.new: self.old} if node.get("written") == self.old else {}
        return {names.get(key, key): value for key, value in super().write(node, writer, place).items()}


def _within(shape: Shape, model: Any, *needs: str) -> Nested:
    return Nested([modelled(shape, model, needs=needs)])


def _as_other_conditions(pick: Callable[[Condition], str | None]) -> Slot:
    """Suggests the icons, markers or statuses that the pack already uses, each with a condition that does."""

    def suggestions(scope: Scope) -> dict[str, str]:
        conditions = scope.pack.conditions.values()
        return {value: rule.name.say(scope.lang) for rule in conditions if (value := pick(rule))}

    return Typed(suggestions)


_ATTRIBUTE: dict[str, Slot] = {"attribute": Name("attribute")}
_OUTCOME = _within(Shape("outcome", start={"end": "high", "width": 2}), Outcome)

_ROW = Shape(
    "row",
    {
        "range": Range(),
        "text": Wording(is_long=True, may_be_empty=True),
        "see": _within(Shape("see"), Redirect),
        "check": _within(Shape("row_check", _ATTRIBUTE, start={"at_least": 10}), RowCheck),
    },
    always=["text", "steps"],
    in_lines=True,
)
_TABLE = Shape(
    "table",
    {"roll": Formula(max_sides=LARGEST_DIE)},
    start={"roll": "1d20", "add": 1},
    defaults={"who": None},
    always=["roll", "on", "who"],
    in_lines=True,
)
_CONDITION = Shape(
    "condition",
    {
        "note": Wording(is_long=True),
        "modifiers": changes_to("modifier"),
        "advantage": Listed(Name("roll")),
        "disadvantage": Listed(Name("roll")),
        "recovery": _within(Shape("recovery", start={"roll": "1d20", "at_least": 10}), Recovery),
        "removal_hurts": Nested([JustTrue("untended"), modelled(Shape("painful"), Guarded)]),
        "status": _as_other_conditions(lambda rule: rule.status),
        "icon": _as_other_conditions(lambda rule: rule.icon),
        "marker": _as_other_conditions(lambda rule: rule.marker),
    },
    start={"stacks": False},
    always=["on_turn_start"],
    in_lines=True,
)
_KINDS = [
    modelled(Shape("sprint", _ATTRIBUTE, fixed={"kind": "sprint"}, start={"divide_by": 2}), SprintAction),
    modelled(Shape("contest", _ATTRIBUTE, fixed={"kind": "contest"}), ContestAction),
    modelled(
        Shape("shake_off", {"one_of": Listed(Name("condition"), "or")}, fixed={"kind": "remove"}),
        RemoveAction,
    ),
]
_ACTION = Action(
    "action",
    {
        "first": Nested(_KINDS),
        "then": _within(Shape("aftermath", {"condition": Name("condition")}, start={"turns": 1}), Aftermath),
    },
    defaults={"first": None},
    always=["needs", "steps"],
    in_lines=True,
)
_QUESTION = Shape(
    "question",
    {
        "text": Wording(is_long=True, names_token=True),
        "chance": _within(Shape("chance", start={"roll": "1d6", "at_least": 4}), Chance),
    },
    always=["yes"],
    in_lines=True,
)
_LIST = Shape(
    "list",
    {"name": Wording(), "options": Listed(Name("word", starts_new=True))},
    always=["options", "picked_by"],
    in_lines=True,
)
_SETTINGS = Shape(
    "settings",
    {
        "critical": _OUTCOME,
        "fumble": _OUTCOME,
        "half": _within(Shape("half"), Half),
        "attributes": Listed(Name("attribute", starts_new=True)),
        "damage_types": Listed(Name("type", starts_new=True)),
    },
    always=["critical", "fumble", "implied_damage", "multiply", "half", "attributes", "damage_types"],
    in_lines=True,
)
_PACE = Aliased("pace", {"score": Range()}, old="agility", new="score")
_BAND = Aliased(
    "band",
    start={"add_target_score_over": 2},
    old="add_target_agility_over",
    new="add_target_score_over",
)
_BOARD = Shape(
    "board",
    _ATTRIBUTE
    | {
        "movement": Lines(_within(_PACE, Pace, "score")),
        "aim": Lines(_within(_BAND, AimBand)),
        "support": _within(Shape("support", _ATTRIBUTE | {"adds_up": Choice([False, True])}), SupportRule),
    },
    always=["movement", "aim"],
    in_lines=True,
)

ROOTS: dict[Section, Shape] = {
    "rows": modelled(_ROW, Row),
    "tables": modelled(_TABLE, Table),
    "conditions": modelled(_CONDITION, Condition),
    "actions": modelled(_ACTION, PlainAction),
    "questions": modelled(_QUESTION, YesOrNo),
    "lists": modelled(_LIST, Options),
    "labels": Shape("word", {"name": Wording()}),
    "attributes": Shape("attribute", {"name": Wording()}),
    "settings": modelled(_SETTINGS, Settings),
    "board": modelled(_BOARD, Board),
    "name": Shape("pack", {"name": Wording()}),
}


def grammar(scope: Scope, subject: str) -> Grammar:
    root = ROOTS[scope.section]
    return Grammar(
        root=root.id,
        named_by=named_by(scope.section),
        new_title=scope.say(f"heading-new-{scope.section}", f"heading-{scope.section}"),
        sentences={name: shape.offer(scope) for name, shape in root.reachable({}).items()},
        amounts=amounts(scope),
        subject=subject,
    )
