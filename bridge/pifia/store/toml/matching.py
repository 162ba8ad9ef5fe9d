"""Telling what became of each part of a value that has changed."""

from collections.abc import Iterator
from typing import Any


def same(old: Any, new: Any) -> bool:
    """Stricter than `==`, for which 1 and true are equal."""
    if isinstance(old, dict) and isinstance(new, dict):
        return old.keys() == new.keys() and all(same(old[key], new[key]) for key in old)
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(same, old, new))
    return type(old) is type(new) and repr(old) == repr(new)


def origins(old: list[Any], new: list[Any]) -> list[int | None]:
    """For each new item, the place of the old one that it is, or that it is a changed version of."""
    found: dict[int, int] = {}
    if len(old) == len(new):
        found = {place: place for place, item in enumerate(new) if same(old[place], item)}
    free = {place: set(_leaves(item)) for place, item in enumerate(old) if place not in found}
    unplaced = {place: set(_leaves(item)) for place, item in enumerate(new) if place not in found}
    # The pairs with most in common are taken first, and then those that are nearest.
    pairs = [
        (-len(was & leaves) / len(was | leaves), abs(origin - place), place, origin)
        for place, leaves in unplaced.items()
        for origin, was in free.items()
        if was & leaves or origin == place
    ]
    for *_, place, origin in sorted(pairs):
        if place not in found and origin in free:
            found[place] = origin
            del free[origin]
    return [found.get(place) for place in range(len(new))]


def _leaves(value: Any, path: str = "") -> Iterator[str]:
    """Each plain value inside it, with the way there."""
    if value and isinstance(value, dict | list):
        for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _leaves(inner, f"{path}{key!r}.")
    else:
        yield f"{path}{value!r}"
