"""Pifia resolves critical hits and fumbles for virtual tabletops.

Programs use it through `pifia.api`, the `pifia` command or the websocket protocol.
"""

from pifia_schemas import __version__

__all__ = ["__version__"]
