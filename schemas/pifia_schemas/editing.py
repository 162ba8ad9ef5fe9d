"""Changing the pack in play."""

from pifia_schemas.base import Model, Trigger
from pifia_schemas.console import TableQuery
from pifia_schemas.forms import RowDraft, RowQuery
from pifia_schemas.pack.guards import Role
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


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "edit_row": (RowEdit, Empty),
    "edit_table": (TableEdit, Empty),
}
