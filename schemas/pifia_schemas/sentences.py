"""Any part of a pack as sentences with blanks, for a client that knows nothing of the pack's language."""

from typing import Annotated, Any, Literal

from pydantic import Field

from pifia_schemas.base import Model, ShortId
from pifia_schemas.parts import Part

FormPath = Annotated[list[Annotated[str, Field(max_length=200)]], Field(min_length=1, max_length=4)]
"""As a part's, but its last key is empty for a part that is new."""
Section = Literal[
    "rows", "tables", "conditions", "actions", "questions", "lists", "labels", "attributes", "settings",
    "board", "name",
]  # fmt: skip
Node = dict[str, Any]
"""A filled-in sentence. `as` names the sentence, and each other key is one of its blanks."""


class Option(Model):
    value: Any
    label: str


class Blank(Model):
    """What a node holds under `key`, by `kind`:

    - `formula`, `number`, `text`: what was typed. A `text` has its `options` as suggestions.
    - `wording`, `paragraph`: a text, or one for each language. `options` are things to put into it.
    - `choice`: one of the `options`' values. So does `subject`, where null is the usual subject.
    - `ticks`: a list of such values.
    - `flag`: true. Having its clause says it all.
    - `name`: from the `vocabulary`, or `{"new": words}`, or `{"invented": index}`, or null. In a new
      part, `{"invented": "itself"}` names that part.
    - `sentence`: a node, of one of the `sentences`.
    - `list`, `lines`: a list of `item`, within the sentence with `joiner` between them, or one under another.

    `unset` is what leaving it empty means, if it may be. `start` is what a new item of a list holds.
    """

    key: str
    kind: Literal[
        "formula", "number", "text", "wording", "paragraph", "choice", "subject", "ticks", "flag", "name",
        "sentence", "list", "lines",
    ]  # fmt: skip
    label: str
    unset: str | None = None
    options: list[Option] = []
    vocabulary: str | None = None
    sentences: list[str] = []
    item: "Blank | None" = None
    joiner: str = ""
    start: Any = None


class Clause(Model):
    """One with a `start` is added on demand, by giving the node those keys, and is shown while it has them.

    One with none is always shown, but for while the node has any key of `hidden_by`.
    """

    title: str
    pieces: list[str | Blank]
    own_line: bool
    start: dict[str, Any] | None
    hidden_by: list[str]


class Sentence(Model):
    title: str
    clauses: list[Clause]
    start: Node


class Vocabulary(Model):
    """`new` offers to invent one: as a part of `section`, or with none, just by naming it."""

    options: list[Option]
    new: str | None = None
    section: Section | None = None


class Amounts(Model):
    """Pieces of formulas. In a value, `{old}` is the formula so far, and `…` is for the GM to type over."""

    title: str
    options: list[Option]
    folded: bool


class Grammar(Model):
    """All that can be said in one section of a pack. `subject` is whom its steps usually act on.

    `root` is the sentence of one of its parts, `named_by` the blank that names it, and `new_title` heads one
    that is being invented.
    """

    root: str
    named_by: str
    new_title: str
    sentences: dict[str, Sentence]
    amounts: list[Amounts]
    subject: str


class Invention(Model):
    section: Section
    node: Node


class Draft(Model):
    """A part as it is being edited.

    `version` is that of the part that it began from, and `needs` is a piece of a pack that it may rely on.
    """

    path: FormPath
    version: str
    node: Node
    invented: list[Invention] = []
    needs: dict[ShortId, dict[ShortId, Any]] = {}


class FormQuery(Model):
    """With a `value`, laid out as in a pack, the draft begins from that and not from what is saved."""

    path: FormPath
    value: Any = None
    needs: dict[ShortId, dict[ShortId, Any]] = {}


class Form(Model):
    title: str
    section: Section
    draft: Draft
    grammars: dict[str, Grammar]
    vocabularies: dict[str, Vocabulary]


class ReviewQuery(Model):
    draft: Draft


class Problem(Model):
    """`place` is in the draft, joined by dots. A blank that is `missing` or a `mistake` prevents saving.

    A `warning` is one that the draft brings about, and a `remark` is only worth knowing.
    """

    place: str
    kind: Literal["missing", "mistake", "warning", "remark"]
    text: str


class Review(Model):
    """`parts` is what `edit_parts` would save, the draft's own first, unless something prevents it.

    `version` is the saved part's. If it isn't the draft's, somebody has changed that part meanwhile.
    """

    parts: list[Part] | None
    problems: list[Problem]
    version: str
