"""The edits that have been made to a pack since Pifia started, kept so that they can be undone."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from pifia.store.packs import PackSource
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import NotFoundError
from pifia_schemas.lang import Message

KEPT_EDITS = 100
_KEPT_BYTES = 20 * MEGABYTE

Label = str | Message

# No two packs share an id, so a tab that still shows another pack's edits can't undo one of these.
_ids = count(1)


@dataclass(frozen=True)
class Change:
    """A file's content before and after, compressed."""

    before: bytes
    after: bytes


@dataclass(frozen=True)
class Revised:
    """What a worker did to a pack's file. `change` is None if it was left as it was."""

    change: Change | None
    label: Label
    added: Sequence[list[str]] = ()
    edit: int | None = None


Work = Callable[[PackSource, object], Revised]
"""Revises a pack's file, which has the given stamp. It is fit for an `Offload`."""


@dataclass
class Edit:
    """`change` is the last thing that was done about it: the edit itself, its undoing or its redoing."""

    id: int
    label: Label
    change: Change
    undone: bool = False


class Edits:
    def __init__(self) -> None:
        self.latest_first: list[Edit] = []

    def __getitem__(self, edit_id: int) -> Edit:
        for edit in self.latest_first:
            if edit.id == edit_id:
                return edit
        raise NotFoundError("errors.no_edit", field="edit")

    def add(self, revised: Revised, label: Label | None) -> Revised:
        """Gives it its id. The oldest edits make room, but the latest always stays."""
        if revised.change is None:
            return revised
        edit = Edit(next(_ids), label or revised.label, revised.change)
        self.latest_first = [edit, *self.latest_first[: KEPT_EDITS - 1]]
        while len(self.latest_first) > 1 and self._size() > _KEPT_BYTES:
            self.latest_first.pop()
        return replace(revised, edit=edit.id)

    def _size(self) -> int:
        return sum(len(edit.change.before) + len(edit.change.after) for edit in self.latest_first)
