"""YAML as the values that the same file would have in JSON.

Only PyYAML's parser is used. Its loaders would make 8 of `010`, 90 of `1:30`, false of `No` and a date of
`2001-01-02`, and a table's text can be any of those.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

import yaml

from pifia.importing.drafts import Source
from pifia.importing.limits import MAX_DEPTH
from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import InvalidError

# The parser is pure Python, and far slower than JSON's.
_MOST_CHARACTERS = 2 * MEGABYTE
_MOST_VALUES = 200_000
_WORDS = {"": None, "~": None, "null": None, "true": True, "false": False}
_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,14})(\.[0-9]{0,10}[1-9])?")

MakeMapping = Callable[[list[tuple[str, Any]]], dict[str, Any]]


def parse(text: str, mapping: MakeMapping, source: Source) -> list[Any]:
    """Each document in the text. An alias gives the very value that it names, and no copy."""
    if len(text) > _MOST_CHARACTERS:
        raise InvalidError("formats.yaml_too_large", file=source.name)
    try:
        events = yaml.parse(text.replace("\N{NO-BREAK SPACE}", " "), yaml.BaseLoader)
        builder = _Builder(events, mapping, source)
        return [builder.value(event, 0) for event in events if isinstance(event, yaml.NodeEvent)]
    except InvalidError:
        raise
    except yaml.MarkedYAMLError as error:
        # A quote or a bracket that is left open is noticed only further on.
        is_unclosed = any(kind in (error.context or "") for kind in ("quoted", "flow", "simple key"))
        mark = (error.context_mark if is_unclosed else None) or error.problem_mark
        raise InvalidError("formats.not_yaml", file=source.name, line=mark.line + 1 if mark else 1) from None
    except (yaml.YAMLError, ValueError, OverflowError) as error:  # A character, or its code, is out of range.
        line = text.count("\n", 0, getattr(error, "position", 0)) + 1
        raise InvalidError("formats.not_yaml", file=source.name, line=line) from None


class _Builder:
    def __init__(self, events: Iterator[Any], mapping: MakeMapping, source: Source) -> None:
        self._events = events
        self._mapping = mapping
        self._source = source
        self._anchors: dict[str, Any] = {}
        self._count = 0

    def value(self, event: Any, depth: int) -> Any:
        """The value that starts with this event."""
        self._take(1 + depth // 5)  # The parser slows down as it goes deeper.
        if depth > MAX_DEPTH:
            raise InvalidError("formats.too_deep", file=self._source.name)
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise self._broken(event)
            return self._anchors[event.anchor]
        if isinstance(event, yaml.ScalarEvent):
            value = event.value if event.style or event.tag else _plain(event.value)
        else:
            items = []
            while not isinstance(inner := next(self._events), yaml.CollectionEndEvent):
                items.append(self.value(inner, depth + 1))
            value = items if isinstance(event, yaml.SequenceStartEvent) else self._paired(items, event)
        if event.anchor:
            self._anchors[event.anchor] = value
        return value

    def _paired(self, items: list[Any], event: Any) -> dict[str, Any]:
        """A mapping from its keys and values in turn. The key `<<` brings in those of other mappings."""
        inherited: dict[str, Any] = {}
        pairs = []
        for key, value in zip(items[::2], items[1::2], strict=True):
            parents = value if isinstance(value, list) else [value]
            if isinstance(key, dict | list) or (
                key == "<<" and not all(isinstance(p, dict) for p in parents)
            ):
                raise self._broken(event)
            if key == "<<":
                self._take(len(parents) + sum(map(len, parents)))
                for parent in reversed(parents):
                    inherited |= parent
            else:
                pairs.append((str(key), value))
        return inherited | self._mapping(pairs)

    def _take(self, values: int) -> None:
        self._count += values
        if self._count > _MOST_VALUES:
            raise InvalidError("formats.yaml_too_large", file=self._source.name)

    def _broken(self, event: Any) -> InvalidError:
        return InvalidError("formats.not_yaml", file=self._source.name, line=event.start_mark.line + 1)


def _plain(text: str) -> Any:
    """A value without quotes. It is a number only if that number is written the same way."""
    if _NUMBER.fullmatch(text):
        return float(text) if "." in text else int(text)
    return _WORDS.get(text, text)
