"""One part of a pack, as it is read and saved."""

from typing import Annotated, Any

from pydantic import Field

from pifia_schemas.base import Model, ShortId

ABSENT = "absent"
"""The version of a part that the pack doesn't have."""

PartPath = Annotated[list[ShortId], Field(min_length=1, max_length=10)]
"""The keys that lead to a part, such as `["tables", "cuts", "rows", "7"]`."""


class Part(Model):
    """`value` is laid out as in a pack, and is null where there is no such part.

    `version` changes whenever the value does. An edit that gives one is refused if it is out of date.
    """

    path: PartPath
    value: Any = None
    version: str | None = None
