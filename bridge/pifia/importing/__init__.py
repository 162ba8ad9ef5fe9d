"""From a GM's documents and spreadsheets to a pack.

    a file ── readers/ ──→ Grid ── layout/ ──→ Draft ── pack/ ──→ a pack's tables

`reading` takes one file as far as its drafts. `drafts` has the types that the stages hand on, and `notation/`
reads the ranges, dice and markup that any of them may meet.
"""

from collections import defaultdict
from collections.abc import Iterable

from pifia.importing.drafts import Source
from pifia.importing.limits import Allowance
from pifia.importing.pack.assembling import Imported, assemble, tables_needed, unused_id
from pifia.importing.pack.finishing import Finished, finish
from pifia.importing.pack.games import built_in_pack
from pifia.importing.reading import read_file
from pifia_schemas.base import MEGABYTE
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import DEFAULT

__all__ = ["MAX_BYTES", "Imported", "import_tables", "tables_needed", "unused_id"]

MAX_BYTES = 10 * MEGABYTE


def import_tables(
    files: Iterable[tuple[str, bytes]],
    notices: list[Message],
    *,
    like: Pack | None = None,
    split: bool = False,
    game: Pack | None = None,
) -> Imported:
    """Reads the tables in `files`, each a name and its content. Raises `InvalidError` if one has none.

    All that it skips or infers is added to `notices`, which stand even if it then fails. A table that matches
    one in `like` takes that table's steps. `split` makes a table of each column of text. `game` is
    the pack that theirs will extend: by default `like`, or else the default one.
    """
    tables = read_tables(files, notices, split)
    base = game or like or built_in_pack(DEFAULT)
    return assemble(tables, base.excerpt(), like, notices, own_rulings=not (game or like))


def read_tables(files: Iterable[tuple[str, bytes]], notices: list[Message], split: bool) -> list[Finished]:
    """The first half of `import_tables`, for a caller that lets the GM choose among the tables."""
    tables: list[Finished] = []
    allowances = defaultdict[str, Allowance](Allowance)
    for name, data in files:
        source = Source(name, notices, split, allowances)
        tables += [finish(draft, source) for draft in read_file(data, source)]
    return tables
