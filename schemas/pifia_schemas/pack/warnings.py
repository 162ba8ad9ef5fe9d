"""What a pack may say, but would silently do nothing or the wrong thing."""

from collections.abc import Iterator

from pifia_schemas.errors import Place
from pifia_schemas.formulas import Expression
from pifia_schemas.lang import Message
from pifia_schemas.pack import places
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.coverage import gaps_and_overlaps, listed_ranges, oddities
from pifia_schemas.pack.guards import OpenFact, read_entry
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.tables import TRIGGERS, Row, Table
from pifia_schemas.pack.verbs.base import with_nested
from pifia_schemas.pack.verbs.condition import Inflict
from pifia_schemas.pack.verbs.table import RollOnTable

Warnings = Iterator[tuple[Place, Message]]


def warnings(pack: Pack) -> Warnings:
    steps = [(place, step) for place, step, _ in places.steps(pack)]
    for table_id, table in pack.tables.items():
        adds = [step.add for _, step in steps if isinstance(step, RollOnTable) and step.name == table_id]
        yield from ((("tables", table_id), found) for found in _coverage(table, list(map(formula, adds))))
        yield from _choosing(table_id, table)
    for place, row in places.rows(pack):
        yield from _row(pack, place, row)
    for place, step in steps:
        yield from (((*place, key) if key else place, found) for key, found in step.warnings())
    yield from _conditions(pack, [(place, step) for place, step in steps if isinstance(step, Inflict)])
    yield from _guards(pack)
    yield from _deaths(pack)
    yield from _damage_types(pack)


def _coverage(table: Table, adds: list[Expression]) -> Iterator[Message]:
    """`adds` are what the steps that roll on this table add to it."""
    ranges = list(table.ranges.values())
    redirects = {row.see.row for row in table.rows.values() if row.see}
    if table.dice and not (table.add or table.clamp or adds):
        spoken_of = [r for r in ranges if r[0] in table.dice.totals or redirects.isdisjoint(r)]
        yield from oddities(spoken_of, table.dice)
        return
    totals = _totals(table, adds)
    if totals is None:  # It depends on the token, so any row may come up and so may anything past them.
        yield from gaps_and_overlaps(ranges, table.span)
        if not table.clamp:
            yield Message("pack.may_pass_the_ends", low=table.span[0], high=table.span[-1])
        return
    yield from gaps_and_overlaps(ranges, totals)
    reached = {key for total in (*totals, *redirects) for key in table.keys_for(total)}
    if unreached := [covered for key, covered in table.ranges.items() if key not in reached]:
        yield Message("pack.never_rolled", numbers=listed_ranges(unreached))


def _totals(table: Table, adds: list[Expression]) -> list[int] | None:
    """All that the table can come to, if that doesn't depend on a token."""
    if table.spread is None or any(add.references for add in (formula(table.add), *adds)):
        return None
    bonuses = {0, *(bonus for add in adds for bonus in range(add.bounds[0], add.bounds[1] + 1)[:100])}
    return sorted({table.landing(total + bonus) for total in table.spread.ways for bonus in bonuses})


def _choosing(table_id: str, table: Table) -> Warnings:
    triggers = table.on or [trigger for trigger in TRIGGERS if trigger == table_id]
    if table.is_guarded and not triggers:
        yield ("tables", table_id), Message("pack.guard_without_trigger")
    strikes = any(not trigger.endswith("fumble") for trigger in triggers)
    unnamed = any(step.has_subject and not step.who for row in table.rows.values() for step in row.steps)
    if strikes and unnamed and "who" not in table.model_fields_set:
        yield ("tables", table_id), Message("pack.hurts_the_attacker")


def _row(pack: Pack, place: Place, row: Row) -> Warnings:
    steps = list(with_nested(row.steps))
    guards = [row.see, *steps] if row.see else steps
    if row.check and not any(entry == "check_failed" for guard in guards for *_, entry in guard.entries()):
        yield (*place, "check"), Message("pack.check_unread")
    if row.see and not row.see.is_guarded and row.steps:
        yield (*place, "see"), Message("pack.steps_never_run")


def _conditions(pack: Pack, inflicted: list[tuple[Place, Inflict]]) -> Warnings:
    valued = {place[1] for place, used, _ in places.formulas(pack) if "value" in used.references}
    for place, step in inflicted:
        condition = pack.conditions[step.name]
        if step.attributes and condition.recovery and not step.has_ending:
            yield (*place, "attributes"), Message("pack.attributes_stay", name=step.name)
        if step.name in valued and not step.value and not condition.merges:
            yield place, Message("pack.no_value", name=step.name)
        if condition.on_expire and not step.has_ending:
            yield place, Message("pack.never_expires", name=step.name)
    for name, condition in pack.conditions.items():
        if "hp" in condition.modifiers:
            yield ("conditions", name, "modifiers", "hp"), Message("pack.hp_is_no_attribute")
        for roll in sorted(set(condition.advantage) & set(condition.disadvantage)):
            yield ("conditions", name, "advantage"), Message("pack.cancels_out", name=roll)


def _guards(pack: Pack) -> Warnings:
    for place, guard, _ in places.guards(pack):
        barred = set(guard.unless)
        if barred.intersection(guard.all_of) or (guard.any_of and barred.issuperset(guard.any_of)):
            yield (*place, "unless"), Message("pack.never_holds")
    for name, outcome in (("critical", pack.settings.critical), ("fumble", pack.settings.fumble)):
        if outcome.width != 1 and outcome.end is None:
            yield ("settings", name, "width"), Message("pack.needs_end")


def _deaths(pack: Pack) -> Warnings:
    """Damage that reaches 0 HP is not a death. Where a table is rolled, either side may be what kills."""
    may_kill: set[Place] = set()
    for place, step, _ in places.steps(pack):
        if isinstance(step, RollOnTable):
            may_kill |= {place[:2], ("tables", step.name)}
        elif "dies" in step.touches(pack.settings).changes:
            may_kill.add(place[:2])
    for place, entry, within in places.entries(pack):
        # A condition's steps may follow a death that another condition has caused in the same turn.
        if entry == "dies" and within.owner != "condition" and place[:2] not in may_kill:
            yield place, Message("pack.nothing_kills")


def _damage_types(pack: Pack) -> Warnings:
    facts = ((place, read_entry(entry)) for place, entry, _ in places.entries(pack))
    used = [(place, fact.name) for place, fact in facts if isinstance(fact, OpenFact) and fact.kind == "type"]
    for place, step, _ in places.steps(pack):
        used += [((*place, key), name) for key, kind, name in step.names() if kind == "type"]
    for place, name in used:
        if pack.settings.damage_types and name.casefold() not in pack.settings.damage_types:
            yield place, Message("pack.unlisted_type", name=name)
