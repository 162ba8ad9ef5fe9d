"""Where each thing stands in a TOML text. It must be valid: tomllib judges that, and reads the values."""

import re
import tomllib
from dataclasses import dataclass, field

Keys = tuple[str, ...]

NEWLINE = r"(?:\r\n|\n|\r)"
_COMMENT = r"#[^\r\n]*"
_QUOTED = r""""(?:[^"\\]++|\\.)*+"|'[^']*'"""
_STRING = rf"""\"{{3}}(?:[^"\\]++|\\.|"(?!""))*+"{{3,5}}|'{{3}}.*?'{{3,5}}|{_QUOTED}"""
_KEY = rf"(?:[A-Za-z0-9_-]+|{_QUOTED})"
_KEYS = rf"{_KEY}(?:[ \t]*\.[ \t]*{_KEY})*"

_ONE_KEY = re.compile(_KEY)
_HEADER = re.compile(rf"[ \t]*(\[\[?)[ \t]*({_KEYS})[ \t]*\]\]?")
_ASSIGNMENT = re.compile(rf"[ \t]*({_KEYS})[ \t]*=[ \t]*")
_REST_OF_LINE = re.compile(rf"[ \t]*({_COMMENT})?{NEWLINE}")
_SCALAR = re.compile(rf"{_STRING}|[\w:.+-]+(?: [0-9][\w:.+-]*)?", re.DOTALL)  # A date may hold a space.
_TOKEN = re.compile(rf"{_STRING}|{_COMMENT}|[\[\]{{}}]", re.DOTALL)
_FILLER = re.compile(rf"(?:[ \t\r\n]+|{_COMMENT})*+")
_AFTER_ITEM = re.compile(rf"(?:({_FILLER.pattern}),)?([ \t]*{_COMMENT})?")
_OWN_COMMENT = re.compile(rf"(?:[ \t]*{_COMMENT})?")


@dataclass(slots=True)
class Section:
    """A header and all that follows it up to the next. It starts with the comments right above the header."""

    keys: Keys
    start: int
    header: slice
    """The header's whole line. The section that opens the text has an empty one."""
    end: int = 0


@dataclass(slots=True)
class Entry:
    """`key = value`, in a section."""

    section: Section
    lines: slice
    value: slice


@dataclass(slots=True)
class Table:
    """A table that is spread over lines, as opposed to one in braces, which is just an entry's value."""

    keys: Keys
    own_section: Section | None = None
    children: dict[str, "Node"] = field(default_factory=dict)
    sections: list[Section] = field(default_factory=list)
    """Its own section and those of the tables inside it, in the text's order."""
    entries: list[Entry] = field(default_factory=list)
    """The entries that set its keys, from its own section or through dotted keys."""


Node = Entry | Table | list[Table]
"""A list is an array of tables, each under a `[[header]]`."""


@dataclass(slots=True)
class Item:
    """One of the things between brackets or braces, with the blanks and comments that go with it."""

    before: str
    text: str
    before_comma: str = ""
    comment: str = ""


@dataclass(slots=True)
class Brackets:
    """An array or an inline table, taken apart."""

    opening: str
    items: list[Item]
    last_comma: bool
    closing: str


def scan(text: str) -> Table:
    """The text must end with a line break."""
    section = Section((), 0, slice(0, 0))
    root = table = Table((), section, sections=[section])
    position = comments_start = 0
    while position < len(text):
        if empty := _REST_OF_LINE.match(text, position):
            position = empty.end()
            if empty[1]:
                continue
        elif header := _HEADER.match(text, position):
            line = slice(position, _match(_REST_OF_LINE, text, header.end()).end())
            section.end = comments_start
            section = Section(_keys(header[2]), comments_start, line)
            table = _open(root, section, in_array=header[1] == "[[")
            position = line.stop
        else:
            keys, start = assignment(text, position)
            value = slice(start, _value_end(text, start))
            lines = slice(position, _match(_REST_OF_LINE, text, value.stop).end())
            _enter(table, keys, Entry(section, lines, value))
            position = lines.stop
        comments_start = position
    section.end = len(text)
    return root


def assignment(text: str, position: int = 0) -> tuple[Keys, int]:
    """The keys of a `key = value`, and where its value starts."""
    found = _match(_ASSIGNMENT, text, position)
    return _keys(found[1]), found.end()


def take_apart(value: str) -> Brackets:
    """A comment on the line of the opening bracket goes with it, and one after an item goes with the item."""
    position = _match(_OWN_COMMENT, value, 1).end()
    opening, items, last_comma = value[:position], [], False
    while (start := _match(_FILLER, value, position).end()) < len(value) - 1:
        end = _value_end(value, assignment(value, start)[1] if value[0] == "{" else start)
        after = _match(_AFTER_ITEM, value, end)
        items.append(Item(value[position:start], value[start:end], after[1] or "", after[2] or ""))
        position, last_comma = after.end(), after[1] is not None
    return Brackets(opening, items, last_comma, value[position:])


def comments(text: str) -> list[str]:
    return [token[0] for token in _TOKEN.finditer(text) if token[0][0] == "#"]


def _open(root: Table, section: Section, *, in_array: bool) -> Table:
    """The table that a header opens."""
    parent = root
    for key in section.keys[:-1]:
        parent.sections.append(section)
        parent = _inner(parent, key)
    parent.sections.append(section)
    if in_array:
        array = parent.children.setdefault(section.keys[-1], [])
        assert isinstance(array, list)
        array.append(Table(section.keys))
    table = _inner(parent, section.keys[-1])
    table.own_section = section
    table.sections.append(section)
    return table


def _enter(table: Table, keys: Keys, entry: Entry) -> None:
    for key in keys[:-1]:
        table.entries.append(entry)
        table = _inner(table, key)
    table.entries.append(entry)
    table.children[keys[-1]] = entry


def _inner(table: Table, key: str) -> Table:
    """The name of an array of tables stands for the latest of them."""
    if key not in table.children:
        table.children[key] = Table((*table.keys, key))
    child = table.children[key]
    assert not isinstance(child, Entry)
    return child[-1] if isinstance(child, list) else child


def _keys(dotted: str) -> Keys:
    return tuple(
        tomllib.loads(f"key = {key}")["key"] if key[0] in "\"'" else key for key in _ONE_KEY.findall(dotted)
    )


def _value_end(text: str, start: int) -> int:
    if text[start] not in "[{":
        return _match(_SCALAR, text, start).end()
    depth = 0
    for token in _TOKEN.finditer(text, start):
        depth += {"[": 1, "{": 1, "]": -1, "}": -1}.get(token[0], 0)
        if depth == 0:
            break
    return token.end()


def _match(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str]:
    found = pattern.match(text, position)
    assert found, "The text is not valid TOML."
    return found
