"""From the text of JSON or YAML to its values."""

import json
import re
import unicodedata
from typing import Any

from pifia.importing.drafts import Source
from pifia.importing.limits import MAX_DEPTH, MAX_ELEMENTS
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message

_JSON_SUFFIXES = (".json", ".jsonl", ".db")
_JSON_START = re.compile(r'\s*+((\[\s*+)?\{\s*+"|\[\s*+"[^\n]*"\s*+[,\]]|\[\s*+\[\s*+("|[0-9]++\s*+,))')
_YAML_RESULTS = re.compile(r"(?m)^results: *+\n *+- ")
_INDENT = re.compile("(?m)^ *+\N{NO-BREAK SPACE}[ \N{NO-BREAK SPACE}]*+")
_NOT_SPACE = re.compile(r"\S")
_LONGEST_NUMBER = 30
_MOST_KEYS_NAMED = 10


def recognises(text: str, source: Source) -> bool:
    """Whether it is named as JSON or YAML, or looks like JSON or like Foundry's YAML."""
    return (
        _is_json(_unfenced(text), source)
        or source.suffix in (".yml", ".yaml")
        or bool(_YAML_RESULTS.search(text))
    )


def parse(text: str, source: Source) -> list[Any]:
    """The file's documents. Raises `InvalidError` if it is broken, or too large or deep."""
    # A page indents its code with no-break spaces, and a Mac may keep an accent apart from its letter.
    text = _INDENT.sub(lambda indent: " " * len(indent[0]), unicodedata.normalize("NFC", _unfenced(text)))
    repeated: dict[str, None] = {}

    def mapping(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                repeated[_whole(key)] = None
            found[_whole(key)] = value
        return found

    if _is_json(text, source):
        documents = _json_documents(
            text, json.JSONDecoder(object_pairs_hook=mapping, parse_int=_integer, strict=False), source
        )
    else:
        # Imported here so that no other format waits for PyYAML to load.
        from pifia.importing.readers.data import yaml_parsing

        documents = yaml_parsing.parse(text, mapping, source)
    _check_size(documents, source)
    if repeated:
        source.tell(Message("formats.repeated_keys", keys=", ".join(list(repeated)[:_MOST_KEYS_NAMED])))
    return _current(documents) if source.suffix == ".db" else documents


def _unfenced(text: str) -> str:
    """The text without the lines of backticks that a chat puts round code. Its lines keep their numbers."""
    opening = re.match(r"\s*+```(json|ya?ml)? *(?=\n)", text)
    if not opening or text.count("```") != 2 or not text.rstrip().endswith("```"):
        return text
    return "\n" * opening[0].count("\n") + text[opening.end() :].rstrip().removesuffix("```")


def _is_json(text: str, source: Source) -> bool:
    if source.suffix in (".yml", ".yaml"):
        return False
    return source.suffix in _JSON_SUFFIXES or bool(_JSON_START.match(text))


def _json_documents(text: str, decoder: json.JSONDecoder, source: Source) -> list[Any]:
    """One document, or one to a line."""
    found, position = [], 0
    try:
        while start := _NOT_SPACE.search(text, position):
            value, position = decoder.raw_decode(text, start.start())
            found.append(value)
    except RecursionError:
        raise InvalidError("formats.too_deep", file=source.name) from None
    except json.JSONDecodeError as error:
        is_cut = error.msg.startswith("Unterminated string") or not text[error.pos :].strip()
        key = "formats.json_cut_short" if is_cut else "formats.not_json"
        raise InvalidError(key, file=source.name, line=error.lineno, column=error.colno) from None
    return found


def _integer(digits: str) -> int | str:
    """Python refuses to convert a number of thousands of digits."""
    return int(digits) if len(digits) <= _LONGEST_NUMBER else digits


def _whole(text: str) -> str:
    """JSON can spell half of a character, which no file can hold."""
    return text.encode(errors="replace").decode()


def _check_size(documents: list[Any], source: Source) -> None:
    """Counts a level at a time, and so counts what an alias stands for each time that it is used."""
    level, count = [documents], 0
    for _ in range(MAX_DEPTH):
        below: list[Any] = []
        for parent in level:
            count += len(parent)
            if count > MAX_ELEMENTS:
                raise InvalidError("formats.too_many_parts", file=source.name)
            values = list(parent.values()) if isinstance(parent, dict) else parent
            texts = [*parent, *values] if isinstance(parent, dict) else values
            source.take("parsing", characters=sum(len(text) for text in texts if isinstance(text, str)))
            below += [value for value in values if isinstance(value, dict | list)]
        level = below
    if level:
        raise InvalidError("formats.too_deep", file=source.name)


def _current(log: list[Any]) -> list[Any]:
    """Foundry's old packs are logs: a later line replaces or deletes the earlier one with its id."""
    entries = [entry for entry in log if isinstance(entry, dict)]
    if len(entries) < len(log):
        return log
    latest = {str(entry.get("_id", index)): entry for index, entry in enumerate(entries)}
    return [entry for entry in latest.values() if "$$deleted" not in entry]
