"""What all models share."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

NUMBER_LIMIT = 1_000_000
MEGABYTE = 1_000_000

Number = Annotated[int, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT)]
Count = Annotated[int, Field(ge=0, le=NUMBER_LIMIT)]
Positive = Annotated[int, Field(ge=1, le=NUMBER_LIMIT)]
Id = Annotated[str, Field(min_length=1)]
ShortId = Annotated[str, Field(min_length=1, max_length=200)]
Context = Annotated[dict[ShortId, Annotated[str, Field(max_length=500)]], Field(max_length=10)]
"""A client's own notes on an event. The bridge hands them back and never reads them."""

Visibility = Literal["public", "gm", "blind", "self"]
Ability = Literal["move", "attack", "act"]
Trigger = Literal["melee-critical", "melee-fumble", "ranged-critical", "ranged-fumble", "down"]
ItemChange = Literal["taken", "broken", "dropped", "thrown", "scattered"]


def within_limits(number: int) -> int:
    """Formulas can multiply without end, and what they come to must still fit in an event or an ack."""
    if -NUMBER_LIMIT <= number <= NUMBER_LIMIT:
        return number
    return NUMBER_LIMIT if number > 0 else -NUMBER_LIMIT


class Model(BaseModel):
    # Strict, or "3" and true would pass for dice. Deferred, so a command builds only what it uses.
    model_config = ConfigDict(
        strict=True,
        frozen=True,
        extra="forbid",
        defer_build=True,
        serialize_by_alias=True,
    )
