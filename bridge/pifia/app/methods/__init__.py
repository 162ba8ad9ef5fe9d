"""What each method does. `registry` gives them their names on the wire.

The importer and the exporters are imported inside the functions that a worker runs, because they are slow to
load and play needs neither.
"""

from collections.abc import Awaitable, Callable
from typing import Any

from pifia.app.application import Caller
from pifia.app.offloading import Gradual, Listing, Slow
from pifia_schemas.base import Model

Outcome = Model | Slow | Listing | Gradual
Handler = Callable[[Caller, Any], Outcome | Awaitable[Outcome]]
"""Slow work that only reads is returned as `Slow`, or as `Gradual` if it needs the open journal. A method
with slow work that writes is a coroutine function, which hands it to `App.offload`: that is never cut short,
and the client's later requests wait for it. So they do for a long event: see `playing`."""

Handlers = dict[str, Handler]
