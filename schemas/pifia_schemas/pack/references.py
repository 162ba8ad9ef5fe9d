"""Checks that span a pack: every name that it uses is defined, and its redirects end."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from pifia_schemas.errors import Place, suggestion
from pifia_schemas.lang import Message
from pifia_schemas.pack.combat import Board, RemoveAction
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.steps import FACTS, ROLES, TAG_PREFIXES, Guarded, Inflict
from pifia_schemas.pack.tables import Table
from pifia_schemas.pack.values import key_range

Mistakes = Iterator[tuple[Place, Message]]

GM_ACTIONS = ("inflict", "clear")
_ENGINE_NAMES = {*FACTS, *ROLES, "table", "damage", "bonus", "turns", "distance", "check", "hp", "max_hp"}
# A table's id becomes a file name, and Windows keeps these for devices.
DEVICE_NAMES = {"con", "prn", "aux", "nul", *(f"{port}{n}" for port in ("com", "lpt") for n in range(10))}


def mistakes(pack: Pack) -> Mistakes:
    for section, names, reserved in (
        ("lists", pack.lists, _ENGINE_NAMES),
        ("questions", pack.questions, _ENGINE_NAMES | pack.lists.keys()),
        ("actions", pack.actions, GM_ACTIONS),
        ("tables", pack.tables, DEVICE_NAMES),
    ):
        yield from (((section, n), Message("pack.reserved", name=n)) for n in names if n in reserved)
    for name, action in pack.actions.items():
        if action.then:
            yield from _defined(
                ("actions", name, "then"), "condition", action.then.condition, pack.conditions
            )
        for condition in action.one_of if isinstance(action, RemoveAction) else []:
            yield from _defined(("actions", name, "one_of"), "condition", condition, pack.conditions)
    yield from _board(pack.board)
    for table_id, table in pack.tables.items():
        for key in table.rows:
            yield from _row(pack, table, key, ("tables", table_id, "rows", key))


def _defined(place: Place, kind: str, name: str, known: Collection[str]) -> Mistakes:
    if name not in known:
        yield place, Message(f"pack.no_{kind}", name=name, hint=suggestion(name, known))


def _board(board: Board) -> Mistakes:
    if any(a.stop != b.start for a, b in pairwise(key_range(pace.agility) for pace in board.movement)):
        yield ("board", "movement"), Message("pack.movement_order")
    starts = [band.from_cells for band in board.aim]
    if starts and (starts[0] != 1 or starts != sorted(set(starts))):
        yield ("board", "aim"), Message("pack.aim_order")


def _row(pack: Pack, table: Table, key: str, place: Place) -> Mistakes:
    row = table.rows[key]
    if row.see:
        yield from _facts(pack, row.see, row.check is not None, (*place, "see"))
        if not table.keys_for(row.see.row):
            yield (*place, "see"), Message("pack.no_row", row=row.see.row)
        elif key in table.reachable(row.see.row):
            yield (*place, "see"), Message("pack.redirect_loop")
    for index, step in enumerate(row.steps):
        here = (*place, "steps", index)
        yield from _facts(pack, step, row.check is not None, here)
        if isinstance(step, Inflict):
            yield from _defined((*here, "name"), "condition", step.name, pack.conditions)
            if step.detail:
                yield from _defined((*here, "detail"), "list", step.detail, [*pack.lists, *ROLES])


def _facts(pack: Pack, guarded: Guarded, has_check: bool, place: Place) -> Mistakes:
    for field, facts in (("if", guarded.any_of), ("unless", guarded.unless)):
        for fact in facts:
            if fact == "check_failed" and not has_check:
                yield (*place, field), Message("pack.no_check")
            elif fact in TAG_PREFIXES or not fact.startswith(TAG_PREFIXES):
                known = [*FACTS, *pack.questions, f"target.tag.{fact.rpartition('.')[2] or 'boss'}"]
                yield from _defined((*place, field), "fact", fact, known)
