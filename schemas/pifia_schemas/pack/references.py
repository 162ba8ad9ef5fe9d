"""Checks that span a pack: every name that it uses is defined, and means something where it stands."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from pifia_schemas.errors import Place, suggestion
from pifia_schemas.lang import Message
from pifia_schemas.pack import places
from pifia_schemas.pack.actions import GM_ACTIONS, RemoveAction
from pifia_schemas.pack.board import Board
from pifia_schemas.pack.guards import FACTS, ROLES, OpenFact, read_entry
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.tables import Table

Mistakes = Iterator[tuple[Place, Message]]

MAX_NESTED_CHECKS = 10

_ENGINE_NAMES = {*FACTS, *ROLES, "table", "damage", "bonus", "turns", "distance", "check", "hp", "max_hp"}
# A table's id becomes a file name, and Windows keeps these for devices.
DEVICE_NAMES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}
RESERVED_NAMES = {*_ENGINE_NAMES, *GM_ACTIONS, *DEVICE_NAMES}
"""Each of these is refused in one section or another."""
_ONLY_WITHIN = {"total": ("row",), "natural": ("row", "attack"), "value": ("condition",)}


def mistakes(pack: Pack) -> Mistakes:
    yield from _reserved_names(pack)
    for name, action in pack.actions.items():
        if action.then:
            yield from _defined(
                ("actions", name, "then"), "condition", action.then.condition, pack.conditions
            )
        for condition in action.one_of if isinstance(action, RemoveAction) else []:
            yield from _defined(("actions", name, "one_of"), "condition", condition, pack.conditions)
    yield from _board(pack.board)
    for table_id, table in pack.tables.items():
        yield from _redirects(table, ("tables", table_id, "rows"))
    yield from _steps(pack)
    yield from _facts(pack)
    yield from _references(pack)


def reserved_names(section: str) -> Collection[str]:
    """The ids that nothing in that section of a pack may have."""
    reserved: dict[str, Collection[str]] = {
        "lists": _ENGINE_NAMES,
        "questions": _ENGINE_NAMES,
        "actions": GM_ACTIONS,
        "tables": DEVICE_NAMES,
    }
    return reserved.get(section, ())


def _reserved_names(pack: Pack) -> Mistakes:
    for section in ("lists", "questions", "actions", "tables"):
        taken = {*reserved_names(section), *(pack.lists if section == "questions" else ())}
        names = [name for name in getattr(pack, section) if name in taken]
        yield from (((section, name), Message("pack.reserved", name=name)) for name in names)


def _defined(place: Place, kind: str, name: str, known: Collection[str]) -> Mistakes:
    if name not in known:
        yield place, Message(f"pack.no_{kind}", name=name, hint=suggestion(name, known))


def _board(board: Board) -> Mistakes:
    if any(a.stop != b.start for a, b in pairwise(pace.scores for pace in board.movement)):
        yield ("board", "movement"), Message("pack.movement_order")
    starts = [band.from_cells for band in board.aim]
    if starts and (starts[0] != 1 or starts != sorted(set(starts))):
        yield ("board", "aim"), Message("pack.aim_order")


def _redirects(table: Table, place: Place) -> Mistakes:
    leads_to = {key: table.keys_for(row.see.row) for key, row in table.rows.items() if row.see}
    looping = _on_a_loop(leads_to)
    for key, row in table.rows.items():
        if row.see and not leads_to[key]:
            yield (*place, key, "see"), Message("pack.no_row", row=row.see.row)
        elif key in looping:
            yield (*place, key, "see"), Message("pack.redirect_loop")


def _on_a_loop(leads_to: dict[str, list[str]]) -> set[str]:
    """A row of each loop, at least. It walks each link once, and without recursion, as chains can be long."""
    looping, seen = set[str](), set[str]()
    for start in leads_to:
        path = {} if start in seen else {start: iter(leads_to[start])}
        seen.add(start)
        while path:
            last = next(reversed(path))
            following = next(path[last], None)
            if following is None:
                del path[last]
            elif following in path:
                looping |= {last, following}
            elif following not in seen:
                seen.add(following)
                path[following] = iter(leads_to.get(following, []))
    return looping


def _steps(pack: Pack) -> Mistakes:
    known = {"condition": pack.conditions.keys(), "table": pack.tables.keys(), "list": [*pack.lists, *ROLES]}
    for place, step, within in places.steps(pack):
        for key, kind, name in step.names():
            if kind in known:
                yield from _defined((*place, key), kind, name, known[kind])
        if step.branches() and within.checks == MAX_NESTED_CHECKS:
            yield place, Message("pack.checks_too_deep", limit=MAX_NESTED_CHECKS)


def _facts(pack: Pack) -> Mistakes:
    for place, entry, within in places.entries(pack):
        fact = read_entry(entry)
        if fact == "check_failed" and not (within.row and within.row.check):
            yield place, Message("pack.no_check")
        elif isinstance(fact, OpenFact) and fact.kind == "condition":
            yield from _defined(place, "condition", fact.name, pack.conditions)
        elif isinstance(fact, str):
            last = fact.rpartition(".")[2] or "boss"
            kinds = ("target.tag", "weapon.tag", "weapon.type", "target.condition")
            yield from _defined(
                place, "fact", fact, [*FACTS, *pack.questions, *(f"{k}.{last}" for k in kinds)]
            )


def _references(pack: Pack) -> Mistakes:
    for place, formula, within in places.formulas(pack):
        for name in formula.references:
            owners = _ONLY_WITHIN.get(name)
            if (owners and within.owner not in owners) or (name == "margin" and not within.checks):
                yield place, Message(f"pack.misplaced_{name}")
