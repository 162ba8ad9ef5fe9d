"""Making a model out of values that the type checker has vouched for."""

from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar, cast

from pifia_schemas.base import Model

M = TypeVar("M", bound=Model)
P = ParamSpec("P")

_makers: dict[object, Callable[..., Any]] = {}


def unchecked(model: Callable[P, M]) -> Callable[P, M]:
    """The model's constructor, less its validation. It is for what the rules make in every roll.

    Unlike `model_construct`, it keeps the signature for mypy, and is quicker than validating. It suits only
    a model with no validators, limits or aliases. Lists and dicts are not copied.
    """
    if model not in _makers:
        _makers[model] = _maker(cast("type[M]", model))
    return _makers[model]


def _maker(model: type[M]) -> Callable[..., M]:
    fields = model.model_fields
    defaults = {name: field.default for name, field in fields.items()}
    factories: dict[str, Any] = {name: f.default_factory for name, f in fields.items() if f.default_factory}
    put = object.__setattr__  # A model is frozen.

    def make(**given: object) -> M:
        values = defaults | given
        for name, factory in factories.items():
            if name not in given:
                values[name] = factory()
        made = object.__new__(model)
        put(made, "__dict__", values)
        put(made, "__pydantic_fields_set__", set(given))
        put(made, "__pydantic_extra__", None)
        put(made, "__pydantic_private__", None)
        return made

    return make
