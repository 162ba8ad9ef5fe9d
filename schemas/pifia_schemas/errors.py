"""Every failure that Pifia explains to a user, with its code on the wire."""

import errno
from collections.abc import Iterable
from difflib import get_close_matches
from typing import ClassVar

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from pifia_schemas.lang import Lang, Message, catalogue

Place = tuple[str | int, ...]


class PifiaError(Exception):
    code: ClassVar[int] = -32603

    def __init__(self, key: str, /, *, field: str | None = None, **args: object) -> None:
        super().__init__(key, args)
        self.message = Message(key, **args)
        self.field = field

    def say(self, lang: Lang) -> str:
        return self.message.say(lang)

    def cause(self, lang: Lang) -> str:
        """What is wrong, for somebody who can already see which field or file it is about."""
        return self.say(lang)

    def __str__(self) -> str:
        return self.say("en")

    def __reduce__(self) -> tuple[object, ...]:
        """Pickles it by its attributes, since each kind has a constructor of its own."""
        return type(self).__new__, (type(self), *self.args), vars(self)


class ParseError(PifiaError):
    code = -32700


class BadRequestError(PifiaError):
    code = -32600


class NoMethodError(PifiaError):
    code = -32601


class InvalidError(PifiaError, ValueError):
    """A bad value. It is a ValueError so that pydantic validators may raise it."""

    code = -32602


class UnpairedError(PifiaError):
    code = 401


class NotFoundError(PifiaError):
    code = 404


class ConflictError(PifiaError):
    code = 409


class JournalError(PifiaError):
    code = 503


def suggestion(name: str, known: Iterable[str]) -> Message:
    """Points to the nearest valid name or, when none is near, to the first few."""
    names = list(known)
    if nearest := get_close_matches(name[:100].lower(), names, n=1):
        return Message("errors.did_you_mean", name=nearest[0])
    if not names:
        return Message("errors.none_defined")
    return Message("errors.choose_from", names=", ".join(names[:12]) + (", …" if len(names) > 12 else ""))


def cause(details: ErrorDetails) -> Message:
    """What pydantic found, in our own words."""
    context = details.get("ctx", {})
    if isinstance(ours := context.get("error"), PifiaError):
        return ours.message
    kind = details["type"]
    if kind == "literal_error":
        context = {"expected": context["expected"].replace(" or ", ", ")}
    if kind == "string_pattern_mismatch" and details["loc"][-1] in ("icon", "path"):
        kind = "path"
    return Message(f"invalid.{kind if kind in catalogue('invalid') else 'other'}", **context)


def invalid_parameter(error: ValidationError) -> InvalidError:
    details = error.errors(include_url=False, include_input=False)[0]
    place = [str(part) for part in details["loc"] if part != "[key]"]
    if isinstance(ours := details.get("ctx", {}).get("error"), PifiaError) and ours.field:
        place.append(ours.field)
    return InvalidError(cause(details).key, field=".".join(place), **cause(details).args)


_REASONS = {
    errno.ENOENT: "missing",
    errno.EACCES: "forbidden",
    errno.EPERM: "forbidden",
    errno.EROFS: "forbidden",
    errno.EISDIR: "folder",
    errno.ENOTDIR: "not_a_folder",
    errno.EEXIST: "not_a_folder",
    errno.ENOSPC: "full",
}


def reason(error: OSError) -> Message | str:
    """Why the system refused, in the user's language where it is a usual cause."""
    if known := _REASONS.get(error.errno or 0):
        return Message(f"errors.reason_{known}")
    return error.strerror or str(error)
