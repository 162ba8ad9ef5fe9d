"""Changing a whole text: its entries, its headers and its arrays of tables."""

import re
import tomllib
from collections import Counter
from dataclasses import dataclass
from typing import Any

from pifia.store.toml import spelling
from pifia.store.toml.matching import origins, same
from pifia.store.toml.scanning import NEWLINE, Entry, Node, Section, Table, comments, scan
from pifia.store.toml.values import revised


class LayoutError(Exception):
    """The change can't be made without harm to the rest of the text."""


def rewritten(text: str, old: dict[str, Any], new: dict[str, Any]) -> str:
    """`text`, which says `old`, changed to say `new`. Every comment stays, even those of what is removed."""
    if same(old, new):
        return text
    first_break = re.search(NEWLINE, text)
    newline = first_break[0] if first_break else "\n"
    missing_break = "" if not text or text.endswith(("\n", "\r")) else newline
    editor = _Editor(text + missing_break, newline)
    editor.table(scan(editor.text), old, new)
    result = editor.result().removesuffix(missing_break)
    # The text is somebody's work, so it is read back by a parser that owes nothing to this package.
    try:
        says = tomllib.loads(re.sub(NEWLINE, "\n", result))
    except tomllib.TOMLDecodeError:
        raise LayoutError from None
    if not same(says, new) or Counter(comments(result)) != Counter(comments(text)):
        raise LayoutError
    return result


@dataclass(frozen=True)
class _Splice:
    start: int
    end: int
    text: str
    is_section: bool = False


class _Editor:
    """Gathers changes by their places in the old text, and makes them all at the end."""

    def __init__(self, text: str, newline: str) -> None:
        self.text = text
        self.newline = newline
        self.splices: list[_Splice] = []

    def result(self) -> str:
        parts, position = [""], 0
        # An entry goes before a header that is added at the same place, or it would land in that table.
        for splice in sorted(self.splices, key=lambda splice: (splice.start, splice.end, splice.is_section)):
            if position < splice.start:
                parts.append(self.text[position : splice.start])
            if splice.is_section:
                parts.append(self._spaced(splice, parts[-1]))
            elif splice.text:
                parts.append(splice.text)
            position = splice.end
        text, blank_line = "".join(parts) + self.text[position:], self.newline * 2
        # Removing the last sections must not leave the blank line that came before them.
        if text.endswith(blank_line) and not self.text.endswith(blank_line):
            return text.rstrip(self.newline) + self.newline
        return text

    def _spaced(self, section: _Splice, previous: str) -> str:
        """With a blank line between it and each of its neighbours."""
        is_spaced = not previous or previous.endswith(self.newline * 2)
        is_last = section.start == len(self.text)
        return ("" if is_spaced else self.newline) + section.text + ("" if is_last else self.newline)

    def table(self, table: Table, old: dict[str, Any], new: dict[str, Any]) -> None:
        added = {key: value for key, value in new.items() if key not in old}
        for key, child in table.children.items():
            if key not in new:
                self._remove(child)
            elif not same(old[key], new[key]) and not self._change(child, old[key], new[key]):
                self._remove(child)
                if isinstance(child, Table) and child.entries and not child.own_section:
                    self._add_entry(table, key, new[key], after=child.entries[0])
                else:
                    added[key] = new[key]
        if added:
            self._add(table, added)

    def _change(self, node: Node, old: Any, new: Any) -> bool:
        """Returns False, having done nothing, if the new value can't be written in the old one's form."""
        if isinstance(node, Entry):
            self._value(node, old, new)
        elif isinstance(node, Table) and isinstance(new, dict) and (new or node.own_section):
            self.table(node, old, new)
        elif isinstance(node, list) and _is_array_of_tables(new):
            self._array(node, old, new)
        else:
            return False
        return True

    def _value(self, entry: Entry, old: Any, new: Any) -> None:
        before = self.text[entry.value]
        after = revised(before, old, new, self.newline)
        displaced = list((Counter(comments(before)) - Counter(comments(after))).elements())
        key = self.text[entry.lines.start : entry.value.start]
        above = self._comment_lines(displaced, entry.lines)
        self.splices.append(_Splice(entry.lines.start, entry.value.stop, above + key + after))

    def _array(self, tables: list[Table], old: list[Any], new: list[Any]) -> None:
        found = origins(old, new)
        waiting: list[str] = []
        last_in_place = -1
        for origin, value in zip(found, new, strict=True):
            if origin is None:
                waiting += self._new(spelling.sections(tables[0].keys, value, in_array=True))
            elif origin < last_in_place:
                waiting.append(self._cut(tables[origin], old[origin], value))
            else:
                self._add_sections(tables[origin].sections[0].start, waiting)
                self.table(tables[origin], old[origin], value)
                waiting, last_in_place = [], origin
        self._add_sections(tables[-1].sections[-1].end, waiting)
        for place in set(range(len(tables))).difference(found):
            self._remove(tables[place])

    def _cut(self, table: Table, old: Any, new: Any) -> str:
        """Takes one of an array's tables out of the text, with its comments, and returns it changed."""
        self.splices += [_Splice(section.start, section.end, "") for section in table.sections]
        text = "".join(self.text[section.start : section.end] for section in table.sections)
        # By itself it is a valid text, in which each key of its header leads to just one table.
        alone: Node = scan(text)
        for key in table.keys:
            assert isinstance(alone, Table)
            alone = alone.children[key]
        assert isinstance(alone, list)
        editor = _Editor(text, self.newline)
        editor.table(alone[0], old, new)
        return editor.result().rstrip("\r\n") + self.newline

    def _remove(self, node: Node) -> None:
        if isinstance(node, Entry):
            self._remove_lines(node.lines)
        elif isinstance(node, list):
            for table in node:
                self._remove(table)
        else:
            for child in node.children.values():
                self._remove(child)
            if node.own_section:
                self._remove_header(node.own_section, node.entries)

    def _remove_header(self, section: Section, entries: list[Entry]) -> None:
        self._remove_lines(section.header)
        # The blank lines that close it go too, or they would pile up.
        last = entries[-1].lines if entries else section.header
        if last.stop < section.end and not comments(self.text[section.start : section.end]):
            self.splices.append(_Splice(last.stop, section.end, ""))

    def _remove_lines(self, lines: slice) -> None:
        left = self._comment_lines(comments(self.text[lines]), lines)
        self.splices.append(_Splice(lines.start, lines.stop, left))

    def _add(self, table: Table, values: dict[str, Any]) -> None:
        """New keys follow the old ones, and take after them in style."""
        has_headers = any(section is not table.own_section for section in table.sections)
        small, large = spelling.by_size(values, headers=has_headers or not table.keys)
        if table.entries or table.own_section:
            for key, value in small.items():
                self._add_entry(table, key, value, after=table.entries[-1] if table.entries else None)
        elif small:
            # Only the headers of the tables inside it name it, so it needs one of its own.
            own = f"[{spelling.dotted(table.keys)}]\n"
            own += "".join(spelling.entry((key,), value) for key, value in small.items())
            self._add_sections(table.sections[0].start, self._new([own]))
        sections = [*table.sections[-1:], *(entry.section for entry in table.entries[-1:])]
        last = max(sections, key=lambda section: section.end)
        texts = [
            text for key, value in large.items() for text in spelling.sections((*table.keys, key), value)
        ]
        self._add_sections(last.end if last.keys else len(self.text), self._new(texts))

    def _add_entry(self, table: Table, key: str, value: Any, after: Entry | None) -> None:
        """With no entry to follow, it follows the table's header."""
        section = after.section if after else table.own_section
        assert section
        neighbour = after.lines if after else section.header
        keys = (*table.keys[len(section.keys) :], key)
        text = spelling.entry(keys, value, self._indent(neighbour)).replace("\n", self.newline)
        # Comments that open the text stay at its top.
        place = neighbour.stop or section.end
        self.splices.append(_Splice(place, place, text))

    def _add_sections(self, place: int, texts: list[str]) -> None:
        self.splices += [_Splice(place, place, text, is_section=True) for text in texts]

    def _new(self, texts: list[str]) -> list[str]:
        return [text.replace("\n", self.newline) for text in texts]

    def _comment_lines(self, kept: list[str], like: slice) -> str:
        return "".join(self._indent(like) + comment + self.newline for comment in kept)

    def _indent(self, lines: slice) -> str:
        text = self.text[lines]
        return text[: len(text) - len(text.lstrip(" \t"))]


def _is_array_of_tables(value: Any) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)
