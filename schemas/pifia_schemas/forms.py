"""What the console needs to show a row as a form."""

from typing import Any, Literal

from pydantic import Field

from pifia_schemas.base import Id, Model
from pifia_schemas.console import TableQuery
from pifia_schemas.sentences import Form, FormQuery, Review, ReviewQuery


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


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "row": (RowQuery, RowForm),
    "form": (FormQuery, Form),
    "review_draft": (ReviewQuery, Review),
}
