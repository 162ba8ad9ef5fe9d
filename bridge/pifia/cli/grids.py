"""Tables drawn in the terminal."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from pifia_schemas.text.plain import printable


def draw(title: str, headings: list[str], rows: list[list[str]]) -> None:
    # Text objects, because Rich would read square brackets in a GM's wording as markup.
    grid = Table(title=Text(printable(title), "bold"), title_justify="left", box=box.SIMPLE_HEAD)
    grid.min_width = min(len(title), 80)
    for heading in headings:
        grid.add_column(Text(heading), overflow="fold")
    for row in rows:
        grid.add_row(*(Text(printable(cell)) for cell in row))
    Console().print(grid)
