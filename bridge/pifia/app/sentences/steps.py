"""The sentences for steps. A verb that isn't named here gets one from its model and its words."""

from typing import Any, get_args

from pifia.app.sentences.amounts import Formula
from pifia.app.sentences.blanks import Choice, Name, Wording
from pifia.app.sentences.facts import TIME
from pifia.app.sentences.modelled import STEPS, modelled
from pifia.app.sentences.shapes import Fields, Nested, Pairs, Shape
from pifia_schemas.pack.steps import Step

_GOALS = ("at_least", "at_most")


class Amount(Shape):
    """Damage of its own, and not a multiple of the hit's."""

    def fields_of(self, value: Any) -> Fields | None:
        return super().fields_of(value) if "amount" in value else None


class Save(Shape):
    """A check that adds the attribute that it is named after."""

    def fields_of(self, value: Any) -> Fields | None:
        is_save = "at_least" in value and value.get("add") == f"@self.{value.get('name')}"
        return super().fields_of(value) if is_save else None

    def value_of(self, fields: Fields) -> Any:
        name = fields["name"]
        return super().value_of({"name": name, "add": f"@self.{name}"} | fields)


class Roll(Shape):
    """Any check. Of its two goals, the GM picks which, and then says how much."""

    def fields_of(self, value: Any) -> Fields | None:
        goal = next((goal for goal in _GOALS if goal in value), None)
        return super().fields_of(value | {"way": goal, "goal": value[goal]}) if goal else None

    def value_of(self, fields: Fields) -> Any:
        rest = {key: value for key, value in fields.items() if key not in ("way", "goal")}
        return super().value_of({fields["way"]: fields["goal"]} | rest)


def changes_to(vocabulary: str) -> Pairs:
    slots = {"name": Name(vocabulary), "by": Formula(keeps_numbers=True)}
    return Pairs(Nested([Shape(f"{vocabulary}_change", slots, start={"by": -1})]))


def _all() -> list[Shape]:
    models = {
        get_args(model.model_fields["do"].annotation)[0]: model for model in get_args(get_args(Step)[0])
    }

    def step(do: str, shape: Shape, *needs: str) -> Shape:
        shape.fixed = {"do": do}
        return modelled(shape, models[do], needs=needs)

    typed = {"type": Name("type")}
    said = [
        step("damage", Amount("damage", {**typed}, start={"amount": "1d6", "ordinary": True}), "amount"),
        step("damage", Shape("hit", {**typed}, start={"times": 2, "plus": "1d6", "ordinary": False})),
        step(
            "condition",
            Shape(
                "inflict",
                {
                    "name": Name("condition"),
                    "until": Name("roll"),
                    "time": Nested([TIME]),
                    "detail": Name("detail"),
                    "attributes": changes_to("attribute"),
                },
                start={"value": "1", "turns": "1", "ends": "turn_start", "counted_by": "attacker"},
                always=["endless"],
                hidden_by={"endless": ["turns", "until", "time"]},
            ),
        ),
        step(
            "check",
            Save("save", {"name": Name("attribute")}, start={"at_least": 10}, always=["failed"]),
            "name",
            "at_least",
        ),
        step(
            "check",
            Roll(
                "roll",
                {"name": Name("roll"), "way": Choice(_GOALS), "goal": Formula(keeps_numbers=True)},
                start={"way": "at_least", "goal": 10, "add": 1},
                always=["failed"],
            ),
        ),
        step("heal", Shape("heal", start={"amount": "1d6"})),
        step("remove", Shape("remove", {"name": Name("condition")}, start={"value": "1"})),
        step("attribute", Shape("alter", {"name": Name("attribute")}, start={"add": -1})),
        step(
            "item",
            Shape(
                "item",
                {"name": Name("item")},
                start={"name": "weapon", "change": "dropped", "cells": "1d4", "by": "target"},
            ),
        ),
        step("table", Shape("roll_on", {"name": Name("table")}, start={"add": 10})),
        step("drop_to", Shape("drop_to", start={"percent_of_max": 50, "already_there": "dies"})),
        step("note", Shape("note", {"text": Wording(is_long=True, names_token=True)})),
    ]
    others = [do for do in models if all(shape.fixed["do"] != do for shape in said)]
    return [*said, *(step(do, Shape(do)) for do in others)]


STEPS.extend(_all())
