"""Where slow work runs. That is for each shell to say, since only it knows what it has to keep responsive."""

from collections.abc import Callable
from typing import ParamSpec, Protocol, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Offload(Protocol):
    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...


async def on_the_spot(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For a shell with one user, who is waiting for the result anyway."""
    return work(*args, **kwargs)
