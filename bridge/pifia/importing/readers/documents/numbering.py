"""Word's automatic numbers, which are not in a document's text and have to be counted."""

import re
from collections import defaultdict

from pifia.importing.readers.documents.blocks import BULLET
from pifia.importing.readers.documents.tree import Element

_LEVELS = 9
_LONGEST_PATTERN = 50


class _Level:
    def __init__(self, element: Element) -> None:
        # Word keeps a format that its older versions lack beside a plain one for them.
        self.style = next(
            (each.get("val") for each in element.nearest("numFmt") if each.get("val") != "custom"), "decimal"
        )
        self.start = element.find("start").number("val", 0)
        self.pattern = element.find("lvlText").get("val")[:_LONGEST_PATTERN]


class Numbering:
    """Gives the paragraphs their markers. It must be asked about each one, in the document's order."""

    def __init__(self, definitions: Element) -> None:
        kinds = {kind.get("abstractNumId"): kind for kind in definitions.elements("abstractNum")}
        by_style = {kind.find("styleLink").get("val"): key for key, kind in kinds.items()}
        levels = {key: _levels(kind) for key, kind in kinds.items()}
        # A kind of list may only point to a style, whose own kind has the levels.
        links = {key: kind.find("numStyleLink").get("val") for key, kind in kinds.items()}
        self._kinds: dict[str, str] = {}
        self._levels: dict[str, dict[int, _Level]] = {}
        self._restarts: dict[str, dict[int, int]] = {}
        self._counts: defaultdict[str, dict[int, int]] = defaultdict(dict)
        """By kind, since lists of one kind go on from one another unless they say to start again."""
        for element in definitions.elements("num"):
            list_id, kind = element.get("numId"), element.find("abstractNumId").get("val")
            kind = by_style.get(links[kind], kind) if links.get(kind) else kind
            self._kinds[list_id], self._levels[list_id] = kind, dict(levels.get(kind, {}))
            self._restarts[list_id] = {}
            for override in element.elements("lvlOverride"):
                self._levels[list_id] |= _levels(override)
                start = override.find("startOverride")
                if start.tag:
                    self._restarts[list_id][override.number("ilvl", 0)] = start.number("val", 1)

    def next_marker(self, list_id: str, level: int) -> str | None:
        """Counts one more item, and gives what Word shows before it. None if there is no such list."""
        levels = self._levels.get(list_id, {})
        if level not in levels:
            return None
        counts = self._counts[self._kinds[list_id]]
        following = counts[level] + 1 if level in counts else levels[level].start
        counts[level] = self._restarts[list_id].pop(level, following)
        for deeper in range(level + 1, _LEVELS):
            counts.pop(deeper, None)
        if levels[level].style == "none":
            return ""
        if not levels[level].style.startswith("decimal"):
            return BULLET  # A letter is as good as a bullet, since no die shows one.
        return re.sub("%([1-9])", lambda slot: str(counts.get(int(slot[1]) - 1, 1)), levels[level].pattern)


def _levels(parent: Element) -> dict[int, _Level]:
    found = {level.number("ilvl", 0): level for level in parent.elements("lvl")}
    return {index: _Level(level) for index, level in found.items() if 0 <= index < _LEVELS}
