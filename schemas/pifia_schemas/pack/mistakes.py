"""Telling a GM what is wrong with a pack, and where."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from pydantic_core import ErrorDetails

from pifia_schemas.errors import InvalidError, Place, cause, suggestion
from pifia_schemas.lang import Lang, Message, say

_SHOWN = 50
_LISTS_OF_STEPS = {"steps", "passed", "failed", "on_turn_start", "on_turn_end", "on_expire"}
_NAMED = {"tables", "rows", "conditions", "actions", "line", *_LISTS_OF_STEPS}


class PackError(InvalidError):
    """All the mistakes of one file."""

    def __init__(self, file: Path | str, found: list[tuple[Place, Message]]) -> None:
        super().__init__("pack.broken", file=file, count=len(found))
        self.found = found

    def say(self, lang: Lang) -> str:
        return "\n  ".join([super().say(lang), *self._lines(lang)])

    def cause(self, lang: Lang) -> str:
        return "\n".join(line[:1].upper() + line[1:] for line in self._lines(lang))

    def _lines(self, lang: Lang) -> list[str]:
        return [f"{where(place, lang)}: {message.say(lang)}" for place, message in self.found[:_SHOWN]]


def where(place: Place, lang: Lang) -> str:
    """Such as `table melee-critical, row 10, step 2, name`."""
    words, rest = [], list(place)
    while len(rest) > 1 and rest[0] in _NAMED:
        section, name, *rest = rest
        counted = name + 1 if section in _LISTS_OF_STEPS and isinstance(name, int) else name
        words.append(say(lang, f"pack.at_{section}", name=counted))
    if rest:
        words.append(".".join(str(part + 1 if isinstance(part, int) else part) for part in rest))
    return ", ".join(words)


def explain(details: ErrorDetails) -> tuple[Place, Message]:
    *parents, last = details["loc"]
    context = details.get("ctx", {})
    message = cause(details)
    if details["type"] == "extra_forbidden":
        known = [
            *_walk(tuple(parents))[1].get("properties", {}),
            *([] if parents else ["extends", "keep_tables"]),
        ]
        message = Message("pack.no_key", hint=suggestion(str(last), known))
    elif details["type"] in ("literal_error", "union_tag_invalid"):
        given = str(context.get("tag", details["input"]))[:40]
        allowed = re.findall("'(.*?)'", context.get("expected") or context["expected_tags"])
        message = Message("pack.not_allowed", name=given, hint=suggestion(given, allowed))
    return _walk(details["loc"])[0], message


@cache
def pack_schema() -> dict[str, Any]:
    """Read from its file, because building it would hold a running game up."""
    schema: dict[str, Any] = json.loads((Path(__file__).parents[1] / "json" / "whole_pack.json").read_bytes())
    return schema


def _walk(loc: Place) -> tuple[Place, dict[str, Any]]:
    """Follows pydantic's location through the schema, dropping the parts that are not in the file."""
    place, node = [], pack_schema()
    for part in loc:
        if tagged := node.get("discriminator"):
            node = {"$ref": tagged["mapping"][part]}
        elif part == "[key]":
            break
        else:
            place.append(part)
            values = [*node.get("patternProperties", {}).values(), node.get("additionalProperties")]
            node = node.get("properties", {}).get(part) or node.get("items") or values[0] or {}
        for option in [node, *node.get("anyOf", [])]:
            if "$ref" in option:
                node = pack_schema()["$defs"][option["$ref"].rpartition("/")[2]]
    return tuple(place), node
