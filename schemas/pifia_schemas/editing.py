"""The parameters and results of the console's methods for importing and editing tables."""

from typing import Annotated, Any, Literal

from pydantic import Field

from pifia_schemas.base import Id, Model, ShortId, Trigger
from pifia_schemas.console import OddsQuery, TableQuery, TableView
from pifia_schemas.pack.guards import Role


class RowQuery(TableQuery):
    key: Id


class RowDraft(Model):
    """A row in the client's language. `steps`, `see` and `check` are laid out as in a pack."""

    name: str = ""
    text: str
    steps: list[dict[str, Any]] = Field(default_factory=list)
    see: dict[str, Any] | None = None
    check: dict[str, Any] | None = None


class FormField(Model):
    """For `numbers`, `options` has the names that can each be given one. `steps` holds a list of steps.

    A `wording` is a text, or one for each language.
    """

    name: str
    label: str
    kind: Literal["text", "number", "flag", "choice", "numbers", "steps", "wording"]
    required: bool
    options: dict[str, str]
    takes_formula: bool = False


class Verb(Model):
    label: str
    fields: list[FormField]


class RowForm(Model):
    """A row, and all that a form needs to offer every kind of step."""

    row: RowDraft
    verbs: dict[str, Verb]
    facts: dict[str, str]


class RowEdit(RowQuery):
    """With `shown`, the row as the form first had it, the edit is refused if the row has changed since."""

    row: RowDraft
    shown: RowDraft | None = None


class DraftOddsQuery(OddsQuery):
    """With `key` and `row`, the odds are as if that row had been saved."""

    key: Id | None = None
    row: RowDraft | None = None


class TableEdit(TableQuery):
    on: list[Trigger] | None = None
    who: Role | None = None
    remove: bool = False
    restore: bool = False


class Upload(Model):
    name: ShortId
    base64: str


class ImportQuery(Model):
    """Without `save` it only shows how the files are read. `like` pairs them with the tables in play."""

    files: Annotated[list[Upload], Field(min_length=1, max_length=50)]
    like: bool = False
    split_columns: bool = False
    save: bool = False


class ImportResult(Model):
    tables: dict[str, TableView]
    notices: list[str]
