"""The small values that packs are made of: names, wording and ranges."""

import re
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_validator, model_validator

from pifia_schemas.base import Model
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang

_RANGE = re.compile(r"(-?[0-9]{1,7})(?:-(-?[0-9]{1,7}))?(?:_[0-9]{1,7})?")

# Word processors end a line with any of these, and pasted text brings them along.
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
# These would move a cursor, colour a terminal or reverse a line, wherever the text ends up.
_CONTROL = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


class Wording(Model):
    """Text in Spanish, English or both. The one that is there stands in for the other."""

    es: str | None = None
    en: str | None = None

    @field_validator("es", "en")
    @classmethod
    def _without_control_characters(cls, text: str | None) -> str | None:
        return text and _CONTROL.sub("", _LINE_BREAK.sub("\n", text))

    @model_validator(mode="after")
    def _has_one(self) -> Self:
        if self.es is None and self.en is None:
            raise InvalidError("pack.no_wording")
        return self

    def say(self, lang: Lang) -> str:
        return (self.es or self.en if lang == "es" else self.en or self.es) or ""


def _wording(value: Any) -> Any:
    return {"es": value, "en": value} if isinstance(value, str) else value


def key_range(key: str) -> range:
    """The totals that a key covers: `7`, `6-8`, or `6-8_2` for a second row on the same totals."""
    if match := _RANGE.fullmatch(key):
        low, high = int(match[1]), int(match[2] or match[1])
        if low <= high:
            return range(low, high + 1)
    raise InvalidError("pack.bad_range", text=key[:40])


def range_text(totals: range, dash: str = "–") -> str:
    return str(totals[0]) if len(totals) == 1 else f"{totals[0]}{dash}{totals[-1]}"


def _range_key(key: str) -> str:
    key_range(key)
    return key


Text = Annotated[Wording, BeforeValidator(_wording, json_schema_input_type=str | Wording)]
Name = Annotated[str, Field(pattern=r"^[a-z0-9][a-z0-9_-]{0,79}$")]
RangeKey = Annotated[str, AfterValidator(_range_key)]
