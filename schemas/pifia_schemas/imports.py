"""Importing a GM's documents into the pack in play, and the steps that are proposed for their rows."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import Id, Model, ShortId, Trigger
from pifia_schemas.console import TableQuery, TableView
from pifia_schemas.lang import Message


def trigger_name(trigger: str) -> Message:
    return Message("carrying.down" if trigger == "down" else f"web.{trigger.replace('-', '_')}")


class Upload(Model):
    name: ShortId
    base64: str


class TableChoice(Model):
    """What is absent stays as it was read. `replace` lets `like` write over rows that are the GM's own."""

    leave_out: bool = False
    name: ShortId | None = None
    on: list[Trigger] | None = None
    who: Literal["attacker", "target"] | None = None
    replace: bool = False


class ImportQuery(Model):
    """Without `save` it only shows how the files are read. `like` pairs them with the game's tables.

    `game` is a built-in pack, which saving puts in play. `choices` go by each table's `handle`, and
    `accepted` has the ids of proposals. With a preview's `version`, it saves what that showed, or is 409.
    """

    files: Annotated[list[Upload], Field(min_length=1, max_length=50)]
    like: bool = False
    split_columns: bool = False
    save: bool = False
    game: Id | None = None
    choices: dict[str, TableChoice] = Field(default_factory=dict)
    accepted: list[ShortId] = Field(default_factory=list)
    version: ShortId | None = None


class ProposalView(Model):
    """One effect, and the row's own `words` that it came from."""

    id: str
    mechanics: str
    words: list[str]
    accepted: bool


class RowProposals(Model):
    """`unread` has the row's words that gave no step."""

    table: str
    key: str
    range: str
    text: str
    proposals: list[ProposalView]
    unread: list[str]


class FoundTable(Model):
    """A table in the files. `table` is the id that it gets, or null if it is left out.

    One that `rewords` a table of the game keeps that one's use. `own_work` says what of the GM's it would
    write over, if `replace` let it. `notes` say what else adding it changes.
    """

    handle: str
    name: str
    table: str | None = None
    on: list[Trigger] = []
    who: Literal["attacker", "target"] = "attacker"
    guarded: bool = False
    rewords: bool = False
    own_work: str | None = None
    notes: list[str] = []


class ImportResult(Model):
    """Only a preview has `proposals`."""

    tables: dict[str, TableView]
    notices: list[str]
    found: list[FoundTable] = []
    proposals: list[RowProposals] = []
    version: str = ""


class Proposals(Model):
    """The table's rows that have a proposal which is not accepted yet."""

    rows: list[RowProposals]


class Acceptance(TableQuery):
    """A proposal that the row has already is passed over. One that is no longer on offer is 409."""

    accepted: Annotated[list[ShortId], Field(min_length=1)]


class Accepted(Model):
    """`edit` is for `undo_edit`. It is null if nothing changed."""

    edit: int | None


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "import_tables": (ImportQuery, ImportResult),
    "proposals": (TableQuery, Proposals),
    "accept_proposals": (Acceptance, Accepted),
}
