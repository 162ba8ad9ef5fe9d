"""How much an import may grow to. A small file can stand for a huge one, by repeating what it says once."""

from dataclasses import dataclass

from pifia_schemas.errors import InvalidError

MAX_ROWS = 250_000
MAX_CELLS = 5_000_000
MAX_CHARACTERS = 20_000_000
MAX_ELEMENTS = 1_000_000
"""The tags of a page or a document, or the values in JSON or YAML."""
MAX_DEPTH = 100
"""How far inside one another those may be."""


@dataclass
class Allowance:
    """What one stage has made so far, of all the files. It is asked before anything large is built."""

    rows: int = 0
    cells: int = 0
    characters: int = 0

    def take(self, file: str, *, rows: int = 0, cells: int = 0, characters: int = 0) -> None:
        """Raises `InvalidError`, blaming `file`, once the total is over a limit."""
        self.rows += rows
        self.cells += cells
        self.characters += characters
        if self.rows > MAX_ROWS:
            raise InvalidError("importing.too_many_rows", file=file)
        if self.cells > MAX_CELLS:
            raise InvalidError("importing.too_many_cells", file=file)
        if self.characters > MAX_CHARACTERS:
            raise InvalidError("importing.too_much_text", file=file)
