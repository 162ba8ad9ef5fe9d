"""Where a pack uses each of its tables, conditions, lists, questions and attributes."""

from collections import defaultdict
from collections.abc import Iterator

from pifia_schemas.errors import Place
from pifia_schemas.formulas.parsing import HOLDERS
from pifia_schemas.pack import places
from pifia_schemas.pack.actions import ContestAction, RemoveAction, SprintAction
from pifia_schemas.pack.guards import OpenFact, read_entry
from pifia_schemas.pack.model import Pack

Name = tuple[str, str]
"""A section and an id, such as `("conditions", "prone")`. Attributes count as a section."""

_SECTIONS = {"condition": "conditions", "table": "tables", "list": "lists", "attribute": "attributes"}


def uses(pack: Pack) -> dict[Name, list[Place]]:
    """The parts that name each thing, each once. An item, a kind of roll or a type is one of the `labels`."""
    found: dict[Name, dict[Place, None]] = defaultdict(dict)
    for name, place in (*_in_steps_and_guards(pack), *_in_other_keys(pack), *_in_actions_and_board(pack)):
        found[name][part_holding(place)] = None
    return {name: list(parts) for name, parts in found.items()}


def part_holding(place: Place) -> Place:
    """The row, the table, the condition or the like that a place is in."""
    if place[0] in ("settings", "board"):
        return place[:1]
    return place[:4] if place[2:3] == ("rows",) else place[:2]


def _in_steps_and_guards(pack: Pack) -> Iterator[tuple[Name, Place]]:
    for place, step, _ in places.steps(pack):
        yield from (((_SECTIONS.get(kind, "labels"), name), place) for _, kind, name in step.names())
    for place, entry, _ in places.entries(pack):
        fact = read_entry(entry)
        if isinstance(fact, OpenFact):
            yield ("conditions" if fact.kind == "condition" else "labels", fact.name), place
        elif isinstance(fact, str) and fact in pack.questions:
            yield ("questions", fact), place
    for place, formula, _ in places.formulas(pack):
        references = (reference.partition(".") for reference in formula.references)
        yield from ((("attributes", name), place) for holder, _, name in references if holder in HOLDERS)


def _in_other_keys(pack: Pack) -> Iterator[tuple[Name, Place]]:
    for place, row in places.rows(pack):
        if row.check:
            yield ("attributes", row.check.attribute), place
    for key, condition in pack.conditions.items():
        yield from ((("attributes", name), ("conditions", key)) for name in condition.modifiers)
        rolls = (*condition.advantage, *condition.disadvantage)
        yield from ((("labels", name), ("conditions", key)) for name in rolls)
    for key, options in pack.lists.items():
        yield from ((("labels", name), ("lists", key)) for name in (key, *options.options))
    yield from ((("labels", name), ("settings",)) for name in pack.settings.damage_types)


def _in_actions_and_board(pack: Pack) -> Iterator[tuple[Name, Place]]:
    for key, action in pack.actions.items():
        if action.then:
            yield ("conditions", action.then.condition), ("actions", key)
        if isinstance(action, RemoveAction):
            yield from ((("conditions", name), ("actions", key)) for name in action.one_of)
        if isinstance(action, SprintAction | ContestAction):
            yield ("attributes", action.attribute), ("actions", key)
    for attribute in (pack.board_attribute, pack.board.support and pack.board.support.attribute):
        if attribute:
            yield ("attributes", attribute), ("board",)
