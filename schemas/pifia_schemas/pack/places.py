"""Every step, guard and formula of a pack, each with its place in the file."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from pifia_schemas.errors import Place
from pifia_schemas.formulas import Comparison, Expression
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.guards import Guarded, read_entry
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.tables import Row
from pifia_schemas.pack.verbs.base import Verb


@dataclass(frozen=True)
class Within:
    """What surrounds something, which decides the references that it may use."""

    owner: Literal["attack", "row", "action", "condition", "anything"]
    """`attack` is before there is a row: the settings, and a table's own keys."""
    row: Row | None = None
    checks: int = 0
    """How many checks it is nested in."""


def steps(pack: Pack) -> Iterator[tuple[Place, Verb, Within]]:
    for name, condition in pack.conditions.items():
        for key, hook in condition.hooks().items():
            yield from _nested(("conditions", name, key), hook, Within("condition"))
    for name, action in pack.actions.items():
        yield from _nested(("actions", name, "steps"), action.steps, Within("action"))
    for place, row in rows(pack):
        if row.steps:
            yield from _nested((*place, "steps"), row.steps, Within("row", row))


def _nested(place: Place, listed: Sequence[Verb], within: Within) -> Iterator[tuple[Place, Verb, Within]]:
    for index, step in enumerate(listed):
        yield (*place, index), step, within
        for key, branch in step.branches().items():
            yield from _nested((*place, index, key), branch, replace(within, checks=within.checks + 1))


def rows(pack: Pack) -> Iterator[tuple[Place, Row]]:
    for table_id, table in pack.tables.items():
        for key, row in table.rows.items():
            yield ("tables", table_id, "rows", key), row


def guards(pack: Pack) -> Iterator[tuple[Place, Guarded, Within]]:
    yield ("settings", "critical"), pack.settings.critical, Within("attack")
    yield ("settings", "fumble"), pack.settings.fumble, Within("attack")
    for name, condition in pack.conditions.items():
        if isinstance(condition.removal_hurts, Guarded):
            yield ("conditions", name, "removal_hurts"), condition.removal_hurts, Within("condition")
    for table_id, table in pack.tables.items():
        yield ("tables", table_id), table, Within("attack")
    for place, row in rows(pack):
        if row.see:
            yield (*place, "see"), row.see, Within("row", row)
    yield from steps(pack)


def entries(pack: Pack) -> Iterator[tuple[Place, str, Within]]:
    """Of every guard."""
    for place, guard, within in guards(pack):
        for key, _, entry in guard.entries():
            yield (*place, key), entry, within


def formulas(pack: Pack) -> Iterator[tuple[Place, Expression, Within]]:
    for place, amount, within in (*_amounts_of_sections(pack), *_amounts_of_tables_and_steps(pack)):
        if isinstance(amount, str):
            yield place, formula(amount), within
    for table_id, table in pack.tables.items():
        yield ("tables", table_id, "roll"), table.formula, Within("attack")
    for place, entry, within in entries(pack):
        if isinstance(compared := read_entry(entry), Comparison):
            yield place, compared.left, within
            yield place, compared.right, within


def _amounts_of_sections(pack: Pack) -> Iterator[tuple[Place, int | str, Within]]:
    yield ("settings", "check"), pack.settings.check, Within("anything")
    for name, question in pack.questions.items():
        for key, amount in question.chance or ():
            yield ("questions", name, "chance", key), amount, Within("anything")
    for name, condition in pack.conditions.items():
        for key, amount in condition.modifiers.items():
            yield ("conditions", name, "modifiers", key), amount, Within("condition")
        for key, amount in condition.recovery or ():
            yield ("conditions", name, "recovery", key), amount, Within("condition")
    for name, action in pack.actions.items():
        if action.then:
            yield ("actions", name, "then", "turns"), action.then.turns, Within("action")


def _amounts_of_tables_and_steps(pack: Pack) -> Iterator[tuple[Place, int | str, Within]]:
    for table_id, table in pack.tables.items():
        yield ("tables", table_id, "add"), table.add, Within("attack")
    for place, row in rows(pack):
        if row.check:
            yield (*place, "check", "at_least"), row.check.at_least, Within("row", row)
    for place, step, within in steps(pack):
        for key, rolled in step.formulas(pack.settings).items():
            yield (*place, key), rolled.formula, within
