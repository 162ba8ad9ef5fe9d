"""Changing what a TOML text says, and leaving the rest of it as its author wrote it.

It knows nothing of packs. It is by hand because tomlkit takes seconds over a megabyte, and misplaces
tables among dotted keys.
"""

from pifia.store.toml.rewriting import LayoutError, rewritten
from pifia.store.toml.spelling import written

__all__ = ["LayoutError", "rewritten", "written"]
