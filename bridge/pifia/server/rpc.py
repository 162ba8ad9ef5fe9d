"""JSON-RPC 2.0 framing, with no I/O."""

import json
import math
import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NoReturn

from pydantic_core import from_json, to_json

from pifia_schemas.base import Model
from pifia_schemas.errors import BadRequestError, InvalidError, ParseError, PifiaError
from pifia_schemas.lang import Lang, say
from pifia_schemas.remembered import as_json

MAX_BATCH = 100
MAX_DEPTH = 32

RequestId = str | int | float | None

_NOT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_ONE_KIND = bytes.maketrans(b"{}", b"[]")
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_SURROGATE = re.compile("[\ud800-\udfff]")


@dataclass(slots=True)
class Request:
    id: RequestId
    method: str
    raw_params: Any
    wants_reply: bool

    @property
    def params(self) -> dict[str, Any]:
        if self.raw_params is None or self.raw_params == []:
            return {}
        if not isinstance(self.raw_params, dict):
            raise InvalidError("errors.params_by_name", field="params")
        return self.raw_params


@dataclass(frozen=True)
class Garbled:
    """A message with half a character in it, which JavaScript makes when it cuts an emoji in two."""

    id: RequestId
    field: str


def decode(frame: str | bytes) -> Any:
    """The frame's JSON: one message, or a list for a batch. Inside `params`, null has become absent."""
    if not isinstance(frame, str):
        raise ParseError("errors.not_json")
    data = frame.encode()
    halved = False
    try:
        value = from_json(data, allow_inf_nan=False)
    except ValueError:
        value, halved = _with_half_characters(frame), True
    if _too_deep(data):
        raise BadRequestError("errors.too_deep", limit=MAX_DEPTH)
    if isinstance(value, list) and not 1 <= len(value) <= MAX_BATCH:
        raise BadRequestError("errors.batch_size", limit=MAX_BATCH)
    if halved:
        value = list(map(_garbled, value)) if isinstance(value, list) else _garbled(value)
    if "null" in frame:
        for message in value if isinstance(value, list) else [value]:
            if isinstance(message, dict):
                message["params"] = _without_nulls(message.get("params"))
    return value


def _with_half_characters(frame: str) -> Any:
    """The standard library reads those, so that the request can be refused under its own id."""

    def refuse(constant: str) -> NoReturn:
        raise ValueError(constant)

    with suppress(ValueError):
        # In a browser, running out of stack inside that reader would end Python itself.
        if _ESCAPED_SURROGATE.search(frame) and not _too_deep(frame.encode()):
            return json.loads(frame, parse_constant=refuse)
    raise ParseError("errors.not_json")


def _garbled(message: Any) -> Any:
    path = _half_character_in(message)
    if path is None:
        return message
    return Garbled(id_of(message), ".".join(path).removeprefix("params."))


def _half_character_in(value: Any) -> list[str] | None:
    """The path to the first one."""
    if isinstance(value, str):
        return [] if _SURROGATE.search(value) else None
    if isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            if isinstance(key, str) and _SURROGATE.search(key):
                return [_SURROGATE.sub("\N{REPLACEMENT CHARACTER}", key)]
            path = _half_character_in(item)
            if path is not None:
                return [str(key), *path]
    return None


def _too_deep(data: bytes) -> bool:
    """Whether valid JSON nests deeper than the limit.

    Walking the values would take longer than the roll. So this keeps only the brackets that are outside
    strings, and removes the innermost pairs once for each level that is allowed. The rest are too deep.
    """
    if b"\\" in data:
        data = data.replace(b"\\\\", b"").replace(b'\\"', b"")
    structure = data.translate(_ONE_KIND, _NOT_STRUCTURE)
    if structure.count(b"[") <= MAX_DEPTH:
        return False
    brackets = b"".join(structure.replace(b'""', b"").split(b'"')[::2])
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
        if not brackets:
            break
    return bool(brackets)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value]
    return value


def method_of(message: Any) -> str:
    method = message.get("method") if isinstance(message, dict) else None
    return method if isinstance(method, str) else ""


def id_of(message: Any) -> RequestId:
    if isinstance(message, Garbled):
        return message.id
    given = message.get("id") if isinstance(message, dict) else None
    return given if type(given) in (str, int) or (type(given) is float and math.isfinite(given)) else None


def read(message: Any) -> Request:
    if isinstance(message, dict) and message.get("jsonrpc") == "2.0":
        request_id, method, params = id_of(message), message.get("method"), message.get("params")
        has_usable_params = params is None or type(params) in (dict, list)
        if isinstance(method, str) and has_usable_params and request_id is message.get("id"):
            return Request(request_id, method, params, "id" in message)
    if isinstance(message, Garbled):
        raise ParseError("errors.half_character", field=message.field, place=message.field[:200])
    raise BadRequestError("errors.not_a_request")


def result(request_id: RequestId, value: Model | bytes) -> bytes:
    """Bytes are the result's JSON."""
    body = value if isinstance(value, bytes) else as_json(value)
    return b'{"jsonrpc":"2.0","id":%b,"result":%b}' % (to_json(request_id), body)


def error(request_id: RequestId, failure: PifiaError, lang: Lang) -> bytes:
    body: dict[str, Any] = {"code": failure.code, "message": failure.say(lang)}
    if failure.field:
        body["data"] = {"field": failure.field}
        if isinstance(failure, InvalidError):
            body["message"] = say(lang, "errors.at_field", field=failure.field[:200], cause=failure)
    if failure.cause(lang) != body["message"]:
        body.setdefault("data", {})["cause"] = failure.cause(lang)
    # The standard library can write half a character, which an id or a file's name may have.
    return json.dumps({"jsonrpc": "2.0", "id": request_id, "error": body}, separators=(",", ":")).encode()


def batch(replies: list[bytes]) -> bytes:
    return b"[%b]" % b",".join(replies)


def notification(method: str, params: Model) -> bytes:
    return b'{"jsonrpc":"2.0","method":%b,"params":%b}' % (to_json(method), as_json(params))
