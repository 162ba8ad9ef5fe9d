"""Changing the pack in play."""

from typing import Annotated

from pydantic import Field

from pifia_schemas.base import Id, Model, Trigger
from pifia_schemas.console import TableQuery
from pifia_schemas.forms import RowDraft, RowQuery
from pifia_schemas.pack.guards import Role
from pifia_schemas.parts import Part, PartPath
from pifia_schemas.protocol import Empty


class RowEdit(RowQuery):
    """With `shown`, the row as the form first had it, the edit is refused if the row has changed since."""

    row: RowDraft
    shown: RowDraft | None = None


class TableEdit(TableQuery):
    on: list[Trigger] | None = None
    who: Role | None = None
    remove: bool = False
    restore: bool = False


class PartsQuery(Model):
    paths: Annotated[list[PartPath], Field(max_length=1000)]


class Parts(Model):
    parts: list[Part]


class PartEdit(Part):
    """With `reset`, the part goes back to what the pack inherits, and `value` is not read."""

    reset: bool = False


class PartsEdit(Model):
    """`label` is for the list of edits. Without one, the edit goes by the parts that it changes."""

    parts: Annotated[list[PartEdit], Field(min_length=1)]
    label: Annotated[str, Field(max_length=300)] | None = None


class SavedParts(Parts):
    """The parts as they now are. `edit` is what undoes them, and is null if nothing changed."""

    edit: int | None


class PartQuery(Model):
    path: PartPath


class NewName(PartQuery):
    """For a table, a condition or the like. An attribute's path is `["attributes", id]`."""

    name: Annotated[str, Field(max_length=200)]
    version: str | None = None


class Removal(PartQuery):
    """`heir` is the table that takes over the triggers that no other would answer."""

    version: str | None = None
    heir: Id | None = None


class EditInfo(Model):
    id: int
    label: str
    undone: bool


class EditList(Model):
    """The latest comes first."""

    edits: list[EditInfo]


class UndoEdit(Model):
    edit: int
    redo: bool = False


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "parts": (PartsQuery, Parts),
    "edit_parts": (PartsEdit, SavedParts),
    "rename_part": (NewName, Empty),
    "copy_part": (NewName, PartQuery),
    "remove_part": (Removal, Empty),
    "refit_rows": (TableQuery, Empty),
    "bring_back": (PartQuery, Empty),
    "edits": (Empty, EditList),
    "undo_edit": (UndoEdit, Empty),
    "edit_row": (RowEdit, Empty),
    "edit_table": (TableEdit, Empty),
}
