"""Where a long event can be interrupted. Whoever runs the rules says what happens there."""

from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

Pause = Callable[[], None]
"""It may let other work run before it returns, or raise to give the event up."""


def never_pause() -> None:
    pass


def paced(items: Iterable[T], pause: Pause) -> Iterator[T]:
    for item in items:
        pause()
        yield item
