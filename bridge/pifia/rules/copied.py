"""How a saved instance or case holds its own copy of a pack's rules."""

from functools import lru_cache
from typing import Any

from pydantic import GetPydanticSchema
from pydantic_core import core_schema, from_json, to_json

from pifia_schemas.base import Model
from pifia_schemas.remembered import remembered


def copy_of(model: type[Model], *, shared: bool = False) -> GetPydanticSchema:
    """For a field's annotation. The field is checked and saved by the model's own validator.

    Pydantic would otherwise build a second one for the whole pack language, which takes megabytes.
    Copies that are `shared` are small and mostly alike, and equal ones are read as one object.
    """

    def load(value: Any) -> Model:
        if isinstance(value, model):
            return value
        return _shared(model, to_json(value)) if shared else model.model_validate(value)

    save = core_schema.plain_serializer_function_ser_schema(_as_saved, info_arg=False)
    return GetPydanticSchema(
        lambda *_: core_schema.no_info_plain_validator_function(load, serialization=save)
    )


@lru_cache(maxsize=64)
def _shared(model: type[Model], saved: bytes) -> Model:
    return model.model_validate(from_json(saved))


@remembered
def _as_saved(rule: Model) -> dict[str, Any]:
    return rule.model_dump(exclude_defaults=True)
