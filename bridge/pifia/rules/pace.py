"""Where a long event can be interrupted. Whoever runs the rules says what happens there."""

from collections.abc import Callable, Collection, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
_FEW = 20

Pause = Callable[[], None]
"""It may let other work run before it returns, or raise to give the event up."""


def never_pause() -> None:
    pass


def paced(items: Collection[T], pause: Pause) -> Iterable[T]:
    """With a pause before each, unless they are few. A roll's lists are, and it would pay for the pauses."""
    return items if len(items) <= _FEW else _with_pauses(items, pause)


def _with_pauses(items: Iterable[T], pause: Pause) -> Iterator[T]:
    for item in items:
        pause()
        yield item
