"""Changing the value of one `key = value`: a plain one, an array, or a table in braces."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from pifia.store.toml import spelling
from pifia.store.toml.matching import origins, same
from pifia.store.toml.scanning import NEWLINE, Brackets, Item, Keys, assignment, comments, take_apart

_LINE_BREAK = re.compile(rf"[ \t]*{NEWLINE}")
_LAST_INDENT = re.compile(r"[\r\n]([ \t]*)\Z")


def revised(text: str, old: Any, new: Any, newline: str) -> str:
    """`text`, which says `old`, changed to say `new`. A comment with no place left in it is left out."""
    if same(old, new):
        return text
    if isinstance(old, list) and isinstance(new, list):
        return _array(take_apart(text), old, new, newline)
    if isinstance(old, dict) and isinstance(new, dict):
        return _table(take_apart(text), old, new, newline)
    # A carriage return would not come back from a string of several lines.
    multiline = text.startswith(('"""', "'''")) and "\r" not in str(new)
    return spelling.inline(new, multiline_string=multiline).replace("\n", newline)


def _array(brackets: Brackets, old: list[Any], new: list[Any], newline: str) -> str:
    items: list[tuple[int | None, str]] = []
    for origin, value in zip(origins(old, new), new, strict=True):
        if origin is None:
            items.append((None, spelling.inline(value)))
        else:
            items.append((origin, revised(brackets.items[origin].text, old[origin], value, newline)))
    return _joined(brackets, items, newline)


def _table(brackets: Brackets, old: dict[str, Any], new: dict[str, Any], newline: str) -> str:
    items: list[tuple[int | None, str]] = []
    written: set[Keys] = set()
    for place, item in enumerate(brackets.items):
        keys, start = assignment(item.text)
        value = _at(new, keys)
        if value is not None:
            items.append(
                (place, item.text[:start] + revised(item.text[start:], _at(old, keys), value, newline))
            )
            written.add(keys)
    for keys, value in _unwritten(new, written):
        items.append((None, f"{spelling.dotted(keys)} = {spelling.inline(value)}"))
    return _joined(brackets, items, newline)


def _at(table: Any, keys: Keys) -> Any:
    for key in keys:
        table = table.get(key) if isinstance(table, dict) else None
    return table


def _unwritten(table: dict[str, Any], written: set[Keys]) -> Iterator[tuple[Keys, Any]]:
    """A table that dotted keys have begun can only be added to with more of them."""
    begun = {keys[0] for keys in written}
    for key, value in table.items():
        if key not in begun:
            yield (key,), value
        elif (key,) not in written:
            for keys, inner in _unwritten(value, {keys[1:] for keys in written if keys[0] == key}):
                yield (key, *keys), inner


def _joined(brackets: Brackets, wanted: list[tuple[int | None, str]], newline: str) -> str:
    """Puts the brackets round these texts, each with the blanks and comments of its old item."""
    old = brackets.items
    last_indent = _LAST_INDENT.search(old[-1].before) if old else None
    if last_indent:
        separator = newline + last_indent[1]
    else:
        separator = newline + spelling.INDENT if not old and _LINE_BREAK.match(brackets.closing) else " "

    items = []
    for place, (origin, text) in enumerate(wanted):
        item = Item(separator, text) if origin is None else replace(old[origin], text=text)
        # On one line, the first item is spaced from the bracket and the others from a comma.
        if not item.before.strip(" \t") and (place == 0) != (origin == 0):
            item.before = separator if place else _padding(brackets)
        items.append(item)

    # A removed item leaves its comments, on lines of their own, above the item that followed it.
    kept = {origin: item for (origin, _), item in zip(wanted, items, strict=True) if origin is not None}
    indent = separator.removeprefix(newline)
    left_over = ""
    for place, item in enumerate(old):
        if place not in kept:
            # Braces allow no line break between items, so those from inside one of theirs are left out.
            inside = item.text if brackets.opening[0] == "[" else ""
            whole = item.before + inside + item.before_comma + item.comment
            left_over += "".join(newline + indent + comment for comment in comments(whole))
        elif left_over:
            kept[place].before = left_over + _on_a_new_line(kept[place].before, newline)
            left_over = ""

    parts = [brackets.opening]
    after_comment = "#" in brackets.opening
    for item in items:
        comma = "," if item is not items[-1] or brackets.last_comma else ""
        before = _on_a_new_line(item.before, newline) if after_comment else item.before
        parts += [before, item.text, item.before_comma, comma, item.comment]
        after_comment = bool(item.comment)
    closing = _on_a_new_line(brackets.closing, newline) if after_comment or left_over else brackets.closing
    return "".join([*parts, left_over, closing])


def _padding(brackets: Brackets) -> str:
    """The blanks between the opening bracket and an item on its line."""
    first = brackets.items[0].before if brackets.items else ""
    return "" if first.strip(" \t") else first


def _on_a_new_line(text: str, newline: str) -> str:
    return text if _LINE_BREAK.match(text) else newline + text
