"""What Pifia keeps on disk: the journal, and the data folder around it."""

from pifia.store.folder import DataFolder
from pifia.store.journal import Journal
from pifia.store.world import WorldStore

__all__ = ["DataFolder", "Journal", "WorldStore"]
