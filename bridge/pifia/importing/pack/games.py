"""The built-in packs, and telling their rows from a GM's own."""

from functools import cache

from pifia_schemas.pack import Pack, load_pack
from pifia_schemas.pack.loading import built_in
from pifia_schemas.pack.tables import Row


@cache
def built_in_pack(name: str) -> Pack:
    return load_pack(name)


def built_in_packs() -> dict[str, Pack]:
    return {name: built_in_pack(name) for name in built_in()}


@cache
def built_in_rows(table_id: str) -> list[tuple[str, Row]]:
    """The rows that Pifia itself has in a table of this id, in any of its packs, each with its key."""
    tables = [pack.tables[table_id] for pack in built_in_packs().values() if table_id in pack.tables]
    return [item for table in tables for item in table.rows.items()]


def has_own_words(table_id: str, row: Row) -> bool:
    """Whether a GM wrote them."""
    return all((row.name, row.text) != (ours.name, ours.text) for _, ours in built_in_rows(table_id))
