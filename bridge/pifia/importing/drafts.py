"""What the importer's stages hand to each other."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import PurePath

from pifia.importing.limits import Allowance
from pifia.importing.notation.dates import is_range
from pifia.importing.notation.ranges import Span
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message

_LONGEST_QUOTE = 60


@dataclass(slots=True)
class Line:
    """A line of a file, as cells."""

    number: int
    cells: list[str]
    prose: bool = False
    """Whether it is a document's line outside any pipe table. Its one cell is the whole line."""
    heading: bool = False
    """A Markdown heading, or the row above a table's rule."""
    indent: int = 0
    level: int = 0
    """A heading's depth in the document's outline, from 1 for the topmost, if that is known."""

    @property
    def filled(self) -> list[str]:
        """The cells that have something in them."""
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        """The cell at `index`, which is empty if the line is shorter."""
        return self.cells[index] if index < len(self.cells) else ""


@dataclass
class Grid:
    """A sheet or a text as lines of cells, before anything is known about the tables in it."""

    lines: list[Line]
    joiner: str = " "
    """What stood between two cells, for putting back a text that was split by mistake."""
    name: str | None = None
    """A sheet's name, for a table that has no title."""

    def count_rows(self) -> int:
        """How many lines look like a table's row, to compare ways of splitting a file."""
        return sum(len(line.filled) > 1 and any(map(is_range, line.cells)) for line in self.lines)


@dataclass(slots=True)
class DraftRow:
    """A row as the file gives it. `line` is 0 in a format that has no lines to point to."""

    span: Span
    text: str
    line: int = 0
    name: str | None = None
    mechanics: dict[str, object] = field(default_factory=dict)
    """Its `steps`, `see` and `check` as a pack has them, if the file carries them as data."""


@dataclass
class Carried:
    """What a file says of a table as data, beside its dice and its rows. It is all as a pack has it."""

    use: dict[str, object] = field(default_factory=dict)
    """The table's `who`, `on` and guards. They count for more than its title."""
    when_shared: dict[str, object] = field(default_factory=dict)
    """More guards, for when another table of the import has one of its triggers."""
    needs: dict[str, object] = field(default_factory=dict)
    """The piece of a pack that its steps depend on. Like the rows' mechanics, it is not checked yet."""
    only_named: frozenset[str] = frozenset()
    """The conditions in `needs` that the file only names. A game's own with that `status` is used instead."""
    in_words: bool = False
    """Whether its rows may end in Pifia's own words for their steps, with no data behind them."""


@dataclass
class Draft:
    """A table as the file gives it: its dice may be missing, and its ranges open."""

    name: str
    rows: list[DraftRow]
    dice: str | None = None
    rolled: bool = True
    """Whether the file says that it is rolled on."""
    line: int = 0
    last_line: int = 0
    """Where a list ends, so that its lines aren't reported as skipped prose."""
    table_id: str | None = None
    """The id that it had in a pack, if Pifia exported it."""
    own_rolling: dict[str, object] = field(default_factory=dict)
    """Its `roll`, `add` and `clamp` as a pack has them, where an export of Pifia's says more than `dice`."""
    carried: Carried = field(default_factory=Carried)
    headings: list[str] = field(default_factory=list)
    """The document's headings that it stands under, from the nearest up, without its own title."""
    roll_heading: str = ""
    """What heads its numbers, if it has columns."""
    text_heading: str = ""
    """What heads its texts, if they are in one column."""
    is_list: bool = False
    is_signposted: bool = False
    """Whether the document around a list shows it to be steps or contents."""
    scrambled: str | None = None
    """The key of the refusal, if its rows can't be told apart for sure."""
    is_a_guess: bool = False
    """Whether it was kept only because the file has nothing likelier."""

    @property
    def spans(self) -> list[Span]:
        return [row.span for row in self.rows]


@dataclass
class Source:
    """The file that is being read, and the notices for the GM about it."""

    name: str
    notices: list[Message] = field(default_factory=list)
    split_columns: bool = False
    allowances: defaultdict[str, Allowance] = field(default_factory=lambda: defaultdict(Allowance))
    """By stage, so that a text counts once in each. The files of one import share them."""

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_delimited(self) -> bool:
        return self.suffix in (".csv", ".tsv")

    def take(self, stage: str, *, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        """Counts what a stage is about to make. Raises `InvalidError` if that is too much."""
        self.allowances[stage].take(self.name, rows=rows, cells=cells, characters=characters)

    def note(self, key: str, line: int = 0, **args: object) -> None:
        """Adds the notice that has this key in `lang/importing.toml`."""
        self.tell(Message(f"importing.{key}", **args), line)

    def tell(self, message: Message, line: int = 0) -> None:
        """Adds a notice that says where in the file it applies."""
        self.notices.append(self.placed(message, line))

    def refusal(self, key: str, line: int, **args: object) -> InvalidError:
        """The error that has this key in `lang/importing.toml`, with its place in the file."""
        placed = self.placed(Message(f"importing.{key}", **args), line)
        return InvalidError(placed.key, field=None, **placed.args)

    def placed(self, message: Message, line: int) -> Message:
        """The message, headed by the file's name and the line, if there is one."""
        key = "importing.at_line" if line else "importing.at_file"
        return Message(key, file=self.name, line=line, message=message)

    def note_skipped(self, key: str, line: Line) -> None:
        """Adds a notice that quotes the start of a line that was left out."""
        self.note(key, line.number, text=" ".join(line.filled)[:_LONGEST_QUOTE])


def abridged(items: Sequence[object], most: int) -> str:
    """The first items, for a notice, with an ellipsis if there are more."""
    shown = ", ".join(map(str, items[:most]))
    return f"{shown}, …" if len(items) > most else shown
