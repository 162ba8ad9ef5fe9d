"""Working something out once for a model, which never changes."""

import weakref
from collections.abc import Callable, Hashable
from functools import partial, wraps
from typing import TypeVar, TypeVarTuple

from pifia_schemas.base import Model

M = TypeVar("M", bound=Model)
Args = TypeVarTuple("Args")
T = TypeVar("T")


def remembered(work_out: Callable[[M, *Args], T]) -> Callable[[M, *Args], T]:
    """Keeps the results for as long as the model that is the first argument lives.

    `functools.cache` can't hash a model that holds lists, and `model_copy` would carry a `cached_property`
    over to a model that it isn't true of. A result must not be changed, or refer to the model.
    """
    # Each entry has a weak reference to its model, which takes the entry away when the model goes.
    by_model: dict[int, tuple[dict[Hashable, T], weakref.ref[M]]] = {}

    @wraps(work_out)
    def recall(model: M, /, *args: *Args) -> T:
        key = id(model)
        if key not in by_model:
            by_model[key] = {}, weakref.ref(model, partial(by_model.pop, key))
        results = by_model[key][0]
        if args not in results:
            results[args] = work_out(model, *args)
        return results[args]

    return recall


@remembered
def as_json(model: Model) -> bytes:
    """A Resolution goes to the journal, to its sender and to every other client, as the same bytes."""
    return model.__pydantic_serializer__.to_json(model)
