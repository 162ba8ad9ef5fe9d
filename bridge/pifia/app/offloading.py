"""Where slow work runs. That is for each shell to say, since only it knows what it has to keep responsive."""

from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from time import perf_counter
from typing import ParamSpec, Protocol, TypeVar

from pydantic_core import to_json

from pifia.rules.pace import Pause as Pause
from pifia_schemas.base import Model

P = ParamSpec("P")
T = TypeVar("T")

Steps = Generator[None, None, T]
"""Work that yields wherever it can pause, and returns its result."""

SLICE_SECONDS = 0.002


class Offload(Protocol):
    """Runs slow work. The server runs it in another process, so:

    - `work` is a module-level function, and its arguments, result and errors can be pickled;
    - it sees none of the bridge's memory, and hands back all that it has to say in its result;
    - arguments and results are small, or are bytes or plain text, or are a `Pack`, which travels in pieces.
    """

    async def __call__(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T: ...


async def on_the_spot(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """For a shell with one user, who is waiting for the result anyway."""
    return work(*args, **kwargs)


class InSlices(Protocol):
    """Runs work in the bridge's own memory, and lets other requests in where it calls its `Pause`.

    An error from `before_each` slice ends the work.
    """

    async def __call__(self, work: Callable[[Pause], T], before_each: Callable[[], None]) -> T: ...


@dataclass(frozen=True)
class Slow:
    """What a method returns in place of a result that takes long to work out, and changes nothing.

    `work` is fit for an `Offload`, and already holds all that it needs, as a `partial` does. So a shell may
    run later requests first, and may drop it once nobody is waiting. `brief` says that it is quick this time.
    """

    work: Callable[[], Model]
    brief: bool = False

    def as_json(self) -> bytes:
        """Sent back as bytes, a result of any size costs the bridge one copy."""
        return to_json(self.work())


@dataclass(frozen=True)
class Listing:
    """Like `Slow`, for one long list out of the journal. Each item is written out as soon as it is read."""

    result: type[Model]
    field: str
    items: Iterator[Model]

    def whole(self) -> Model:
        return self.result(**{self.field: list(self.items)})


@dataclass(frozen=True)
class Gradual:
    """A result that the bridge itself puts together, a slice at a time, between other requests."""

    steps: Steps[Model]
    in_its_turn: bool = True
    """Its reply goes before any news of a later event, which would outdate it. If not, it may come late."""

    def whole(self) -> Model:
        while (result := advance(self.steps)) is None:
            pass
        return result


def advance(steps: Steps[T], slices: int = 1) -> T | None:
    """Works for that long. Returns the result if that finishes it."""
    end = perf_counter() + slices * SLICE_SECONDS
    try:
        next(steps)
        while perf_counter() < end:
            next(steps)
    except StopIteration as finished:
        result: T = finished.value
        return result
    return None


def gradually(steps: Steps[Model]) -> Model | Gradual:
    """Nearly always a few slices are enough, and the shell has nothing to arrange."""
    return advance(steps, slices=3) or Gradual(steps)


def one_by_one(items: Iterable[T]) -> Steps[list[T]]:
    """`list`, for items that take a while to make."""
    made = []
    for item in items:
        made.append(item)
        yield
    return made
