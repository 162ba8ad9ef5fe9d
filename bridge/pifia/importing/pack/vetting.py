"""Checking the mechanics that a file carries. Anybody may have written them, so a bad one is left out."""

from collections.abc import Callable
from dataclasses import replace
from functools import cache
from typing import Any

from pydantic import TypeAdapter, ValidationError

from pifia.importing.drafts import DraftRow
from pifia.importing.pack.finishing import Finished
from pifia_exporters.carrying import GUARDS, Name, as_document, mechanics_of
from pifia_schemas.errors import InvalidError, cause
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.references import mistakes
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.tables import Row, Table
from pifia_schemas.pack.values import range_text

_SECTIONS = ("conditions", "tables", "lists", "questions", "actions", "labels")
_RULINGS = {"check", "implied_damage", "multiply", "half"}
_MOST_DEFINITIONS = 500
# Leaving a part out may break one that names it, and so on. No real pack has a chain as long as this.
_MOST_PASSES = 20


class _BadPartError(Exception):
    """A part that no pack could hold."""

    def __init__(self, problem: Message) -> None:
        self.problem = problem


def vetted(table: Finished, notices: list[Message]) -> Finished:
    """The table, less any mechanics or use that are malformed. Their names are checked once it has joined."""

    def checked(totals: range, row: DraftRow) -> DraftRow:
        try:
            return replace(row, mechanics=_well_formed_mechanics(row.mechanics))
        except _BadPartError as bad:
            key = range_text(totals)
            notices.append(Message("carrying.row_refused", table=table.name, row=key, problem=bad.problem))
            return replace(row, mechanics={})

    try:
        use = _well_formed_use(table.carried.use) if table.carried.use else {}
    except _BadPartError as bad:
        notices.append(Message("carrying.use_refused", table=table.name, problem=bad.problem))
        use = {}
    rows = [(totals, checked(totals, row) if row.mechanics else row) for totals, row in table.rows]
    return replace(table, rows=rows, carried=replace(table.carried, use=use))


def _well_formed_mechanics(given: Document) -> Document:
    """A row's `steps`, `see` and `check`, as a pack writes them."""
    return mechanics_of(_validated(Row.model_validate, given | {"text": ""}))


def _well_formed_use(given: Document) -> Document:
    """A table's `who`, `on` and guards, and nothing else."""
    use = {key: given[key] for key in ("who", "on", *GUARDS) if key in given}
    _validated(Table.model_validate, {"name": "", "roll": "1d2", "rows": {"1": {"text": ""}}, **use})
    return use


def well_formed_needs(needs: Document, tell: Callable[[str, Message], None]) -> dict[Name, Document]:
    """Each definition in a piece of a pack. `tell` gets the id of any that is left out, and why."""
    found = {}
    for section in _SECTIONS:
        given = needs.get(section)
        for its_id, definition in list(given.items() if isinstance(given, dict) else ())[:_MOST_DEFINITIONS]:
            try:
                model = _validated(_section(section).validate_python, {its_id: definition})[its_id]
            except _BadPartError as bad:
                tell(its_id[:80], bad.problem)
                continue
            # A table that comes along is only there for a step to roll on.
            found[section, its_id] = {key: value for key, value in as_document(model).items() if key != "on"}
    return found


def well_formed_rulings(given: object) -> Document:
    """Those of a pack's settings that decide what steps do. A malformed lot is as good as none."""
    try:
        settings = _validated(Settings.model_validate, given)
    except _BadPartError:
        return {}
    rulings: Document = settings.model_dump(include=_RULINGS & settings.model_fields_set)
    # These references only mean something inside a row or a condition, and no pack's check may have them.
    return (
        {} if {"total", "natural", "value", "margin"} & set(formula(settings.check).references) else rulings
    )


@cache
def _section(name: str) -> TypeAdapter[dict[str, Any]]:
    return TypeAdapter(Pack.model_fields[name].annotation or dict)


def _validated(validate: Callable[[Any], Any], given: object) -> Any:
    try:
        return validate(given)
    except ValidationError as error:
        raise _BadPartError(cause(error.errors()[0])) from None
    except (InvalidError, RecursionError):
        raise _BadPartError(Message("invalid.other")) from None


def drop_mistakes(
    game: Pack, tables: dict[str, Document], brought: dict[Name, Document], notices: list[Message]
) -> None:
    """Takes out of `tables` and `brought` whatever names something that `game` and they together lack.

    A row loses its mechanics, and a table its triggers. A definition goes whole.
    """
    for _ in range(_MOST_PASSES):
        found: dict[tuple[str | int, ...], Message] = {}
        for place, problem in mistakes(_together(game, tables, brought)):
            is_row = place[0] == "tables" and place[1] in tables and place[2:3] == ("rows",)
            found.setdefault(tuple(place[: 4 if is_row else 2]), problem)
        dropped = [_drop(place, problem, tables, brought) for place, problem in found.items()]
        notices += filter(None, dropped)
        if not any(dropped):
            return
    raise InvalidError("carrying.too_tangled")


def _together(game: Pack, tables: dict[str, Document], brought: dict[Name, Document]) -> Pack:
    """The game with these in it. Its own rows are left out, as they have been checked already."""
    added: Document = {section: {} for section in _SECTIONS} | {"tables": dict(tables)}
    for (section, its_id), definition in brought.items():
        added[section][its_id] = definition
    own = {section: getattr(game, section) for section in _SECTIONS}
    own["tables"] = {name: table.with_rows({}) for name, table in game.tables.items()}
    return game.model_copy(
        update={name: own[name] | _section(name).validate_python(added[name]) for name in _SECTIONS}
    )


def _drop(
    place: tuple[str | int, ...], problem: Message, tables: dict[str, Document], brought: dict[Name, Document]
) -> Message | None:
    """Takes out the part at this place, and returns the notice of it. None if it is the game's own."""
    section, its_id = str(place[0]), str(place[1])
    if brought.pop((section, its_id), None):
        return Message("carrying.definition_refused", name=its_id, problem=problem)
    if section != "tables" or its_id not in tables:
        return None
    table = tables[its_id]
    if len(place) == 2:
        tables[its_id] = {key: value for key, value in table.items() if key not in ("on", "add", *GUARDS)}
        return Message("carrying.use_refused", table=table["name"], problem=problem)
    row = table["rows"][place[3]]
    table["rows"][place[3]] = {key: row[key] for key in ("name", "text") if key in row}
    return Message("carrying.row_refused", table=table["name"], row=place[3], problem=problem)
