"""Everything that Pifia does, behind one registry of methods.

It has no socket, thread or terminal. The server, the commands and `pifia.api` are shells round it: each opens
an `App`, and hands requests to `call`.
"""

from pifia.app.application import App, Caller
from pifia.app.registry import REGISTRY, call, call_now

__all__ = ["REGISTRY", "App", "Caller", "call", "call_now"]
