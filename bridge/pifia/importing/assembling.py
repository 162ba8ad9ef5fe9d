"""Another path to `pifia.importing.unused_id`."""

from pifia.importing.pack.assembling import unused_id

__all__ = ["unused_id"]
