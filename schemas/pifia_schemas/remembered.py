"""Working something out once for a model, which never changes."""

import weakref
from collections.abc import Callable, Hashable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from pifia_schemas.base import Model

M = TypeVar("M", bound=Model)
P = ParamSpec("P")
T = TypeVar("T")


def remembered(work_out: Callable[Concatenate[M, P], T]) -> Callable[Concatenate[M, P], T]:
    """Keeps the results for as long as the model that is the first argument lives.

    `functools.cache` can't hash a model that holds lists, and `model_copy` would carry a `cached_property`
    over to a model that it isn't true of. A result must not be changed, or refer to the model.
    """
    by_model: dict[int, dict[Hashable, T]] = {}

    @wraps(work_out)
    def recall(model: M, /, *args: P.args, **kwargs: P.kwargs) -> T:
        if kwargs:
            return work_out(model, *args, **kwargs)
        try:
            return by_model[id(model)][args]
        except KeyError:
            pass
        if id(model) not in by_model:
            by_model[id(model)] = {}
            weakref.finalize(model, by_model.pop, id(model))
        result = by_model[id(model)][args] = work_out(model, *args, **kwargs)
        return result

    return recall
