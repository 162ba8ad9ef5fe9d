"""A pack: a game's tables and rules, as data."""

from pifia_schemas.pack.loading import load_pack
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.model import Pack

__all__ = ["Pack", "PackError", "load_pack"]
