"""Where slow work runs. That is for each shell to say, since only it knows what it has to keep responsive."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Offload(Protocol):
    """Runs slow work. The server runs it in another process, so:

    - `work` is a module-level function, and its arguments, result and errors can be pickled;
    - it sees none of the bridge's memory, and hands back all that it has to say in its result;
    - arguments and results are small, or are bytes, or are a `Pack`, which travels in pieces.
    """

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...


async def on_the_spot(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For a shell with one user, who is waiting for the result anyway."""
    return work(*args, **kwargs)
