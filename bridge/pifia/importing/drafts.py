"""What the readers hand on."""

from dataclasses import dataclass, field
from pathlib import PurePath

from pifia.importing.ranges import Span
from pifia_schemas.lang import Message


@dataclass
class Line:
    """A line of a file, as cells. `prose` is a line of a document that is no part of a table."""

    number: int
    cells: list[str]
    prose: bool = False
    heading: bool = False
    """A Markdown heading, or the row above a table's rule."""
    indent: int = 0

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]

    def cell(self, index: int) -> str:
        return self.cells[index] if index < len(self.cells) else ""


@dataclass
class Grid:
    lines: list[Line]
    joiner: str = " "
    """What stood between two cells, for putting back a text that was split by mistake."""
    name: str | None = None


@dataclass
class DraftRow:
    span: Span
    text: str
    line: int = 0
    name: str | None = None


@dataclass
class Draft:
    name: str
    rows: list[DraftRow]
    dice: str | None = None
    rolled: bool = True
    """Whether the file says that it is rolled on."""
    line: int = 0
    last_line: int = 0
    table_id: str | None = None


@dataclass
class Source:
    name: str
    notices: list[Message] = field(default_factory=list)
    split_columns: bool = False

    @property
    def stem(self) -> str:
        return PurePath(self.name).stem

    @property
    def suffix(self) -> str:
        return PurePath(self.name).suffix.lower()

    @property
    def is_delimited(self) -> bool:
        return self.suffix in (".csv", ".tsv")

    def note(self, key: str, line: int = 0, **args: object) -> None:
        self.tell(Message(f"importing.{key}", **args), line)

    def tell(self, message: Message, line: int = 0) -> None:
        key = "importing.at_line" if line else "importing.at_file"
        self.notices.append(Message(key, file=self.name, line=line, message=message))

    def note_prose(self, prose: list[Line], drafts: list[Draft]) -> None:
        listed = {number for draft in drafts for number in range(draft.line, draft.last_line + 1)}
        names = [draft.name for draft in drafts[:100]]
        skipped = [
            str(line.number)
            for line in prose
            if line.number not in listed and not any(line.cell(0).startswith(name) for name in names)
        ]
        if skipped:
            self.note("prose", lines=", ".join(skipped[:12]) + ", …" * (len(skipped) > 12))
