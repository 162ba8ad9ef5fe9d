"""Sentences whose blanks come from one of the pack's models, so that a new key needs only its words."""

from collections.abc import Sequence
from typing import Any, TypeVar

from pifia.app.sentences.amounts import Formula
from pifia.app.sentences.blanks import Choice, Flag, Name, Number, Slot, Subject, Ticks, Typed, Wording
from pifia.app.sentences.facts import FACTS
from pifia.app.sentences.shapes import Fields, Lines, Listed, Nested, Shape
from pifia_schemas.base import Model
from pifia_schemas.pack.amounts import USUALLY_A_NUMBER
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.mistakes import pack_schema

S = TypeVar("S", bound=Shape)

STEPS: list[Shape] = []
"""`steps.py` fills it in. It is here because a step can hold steps."""

_GUARDS: dict[str, Slot] = {
    "if": Listed(Nested(FACTS), "or"),
    "all": Listed(Nested(FACTS), "and"),
    "unless": Listed(Nested(FACTS), "or"),
}


def modelled(shape: S, model: type[Model], *, needs: Sequence[str] = ()) -> S:
    """Gives a shape a blank and a default for each key of the model, unless it has its own.

    `needs` are keys that the model can do without, but this way of saying it can't.
    """
    properties = pack_schema()["$defs"][model.__name__]["properties"]
    derived = {key: _slot(key, schema) for key, schema in properties.items() if key not in shape.fixed}
    shape.model = model
    shape.slots = derived | shape.slots
    shape.defaults = {
        key: value for key, value in _defaults(model).items() if key not in needs
    } | shape.defaults
    if issubclass(model, Guarded) and f"{shape.id}-if" not in shape.clauses:
        shape.shares = (*shape.shares, "guard")
        del shape.clauses
    return shape


def _defaults(model: type[Model]) -> Fields:
    optional = {
        field.alias or name: field for name, field in model.model_fields.items() if not field.is_required()
    }
    values = {key: field.get_default(call_default_factory=True) for key, field in optional.items()}
    return {
        key: value.model_dump(exclude_defaults=True) if isinstance(value, Model) else value
        for key, value in values.items()
    }


def _slot(key: str, schema: dict[str, Any]) -> Slot:
    """The blank for a key, going by its JSON Schema. One that holds a model is for its shape to give."""
    options = [schema, *schema.get("anyOf", [])]
    options += [inner for option in options[1:] for inner in option.get("anyOf", [])]
    types = {option.get("type") for option in options}
    values: list[Any] = next((option["enum"] for option in options if "enum" in option), [])
    if key in _GUARDS:
        return _GUARDS[key]
    if any(option.get("$ref", "").endswith("/Wording") for option in options):
        return Wording()
    if "array" in types:
        return _list_of(schema["items"])
    if "boolean" in types:
        is_off_unless_said = schema.get("default") is False and not values
        return Flag() if is_off_unless_said else Choice([True, False, *values])
    if values:
        return Subject(values) if key == "who" and "null" in types else Choice(values)
    if {"integer", "string"} <= types:
        return Formula(keeps_numbers=any(option.get("$comment") == USUALLY_A_NUMBER for option in options))
    if "integer" in types:
        return Number()
    return Name("word") if any("pattern" in option for option in options) else Typed()


def _list_of(items: dict[str, Any]) -> Slot:
    if "discriminator" in items:
        return Lines(Nested(STEPS))
    return Ticks(items["enum"]) if "enum" in items else Listed(Name("word"))
