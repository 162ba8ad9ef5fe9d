"""The physical tables in the journal, and the library that they share."""

from collections.abc import Iterator

from pifia.rules.tracker.model import Tracker
from pifia.store.journal import Journal
from pifia_schemas.tracker import Campaign, LibraryEntry


def load(journal: Journal, world: str) -> Tracker | None:
    """None for a world whose tokens belong to a virtual tabletop."""
    rows = journal.rows("SELECT body FROM trackers WHERE world = ?", world)
    return journal.load(Tracker, rows[0][0]) if rows else None


def save(journal: Journal, world: str, tracker: Tracker) -> None:
    journal.revisions[world] += 1
    journal.without_a_tracker.discard(world)
    journal.rows("REPLACE INTO trackers VALUES (?, ?, ?)", world, tracker.name, tracker.model_dump_json())


def campaigns(journal: Journal) -> list[Campaign]:
    rows = journal.rows("SELECT world, name FROM trackers ORDER BY name, world")
    return [Campaign(world=world, name=name) for world, name in rows]


def library(journal: Journal) -> Iterator[LibraryEntry]:
    """As it stands now, though each entry is read only when its turn comes."""
    rows = journal.rows("SELECT body FROM library ORDER BY key")
    return (journal.load(LibraryEntry, body) for (body,) in rows)


def save_to_library(journal: Journal, entry: LibraryEntry) -> None:
    """It replaces any entry of that name, in whatever letter case."""
    journal.rows("REPLACE INTO library VALUES (?, ?)", entry.name.casefold(), entry.model_dump_json())


def drop_from_library(journal: Journal, name: str) -> None:
    journal.rows("DELETE FROM library WHERE key = ?", name.casefold())
