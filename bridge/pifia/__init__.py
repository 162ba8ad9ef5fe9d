"""Pifia resolves critical hits and fumbles for virtual tabletops.

Programs use it through the `pifia` command and the websocket protocol. The modules are internal.
"""

from pifia_schemas import __version__

__all__ = ["__version__"]
