"""The keys of a pack that take a number, a formula or a length of time."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, Field, PlainValidator

from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas import Expression, expression

SECONDS_IN = {"second": 1, "minute": 60, "hour": 3600, "day": 86_400, "week": 604_800}
MAX_TIMES = 100
USUALLY_A_NUMBER = "Usually a number"

_A_NUMBER = Field(json_schema_extra={"$comment": USUALLY_A_NUMBER})
_TIME = re.compile(rf"(.+?) ?({'|'.join(SECONDS_IN)})s?", re.IGNORECASE)


def formula(amount: int | str) -> Expression:
    return expression(str(amount))


def never_positive(amount: int | str) -> bool:
    """Whether it comes to 0 or less however the dice fall. Only a margin is taken to be ever negative."""
    read = formula(amount)
    alike = [dict.fromkeys(read.references, size) for size in (1, 10, 100)]
    one_apart = [alike[0] | {name: 100} for name in read.references] + [alike[0] | {"margin": -100}]
    try:
        return all(read.filled(values).bounds[1] <= 0 for values in (*alike, *one_apart))
    except InvalidError:
        return False


def _normal_form(value: Any) -> str:
    if type(value) not in (int, str):
        raise InvalidError("invalid.amount")
    return formula(value).text


def _between(low: int, high: int) -> PlainValidator:
    """A number stays a number, and must be within its limits. A formula's total is held to them in play."""

    def check(value: Any) -> int | str:
        text = _normal_form(value)
        if not text.removeprefix("-").isdecimal():
            return text
        if int(text) < low:
            raise InvalidError("invalid.greater_than_equal", ge=low)
        if int(text) > high:
            raise InvalidError("invalid.less_than_equal", le=high)
        return int(text)

    return PlainValidator(check, json_schema_input_type=int | str)


def split_time(text: str) -> tuple[str, str]:
    """`2d6 days` is the formula `2d6` and the unit `day`."""
    if match := _TIME.fullmatch(" ".join(text.split())):
        return expression(match[1]).text, match[2].lower()
    raise InvalidError("formula.not_a_time", text=text[:60])


Amount = Annotated[str, PlainValidator(_normal_form, json_schema_input_type=int | str)]
"""Kept as a formula's text, even if it is only a number."""
Figure = Annotated[int | str, _between(-NUMBER_LIMIT, NUMBER_LIMIT), _A_NUMBER]
PositiveFigure = Annotated[int | str, _between(1, NUMBER_LIMIT), _A_NUMBER]
Multiplier = Annotated[int | str, _between(0, MAX_TIMES), _A_NUMBER]
Percentage = Annotated[int | str, _between(1, 100), _A_NUMBER]
Duration = Annotated[str, AfterValidator(lambda text: "{} {}s".format(*split_time(text)))]
