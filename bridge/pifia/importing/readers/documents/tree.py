"""Markup as a tree, whether it was HTML or XML."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from pifia.importing.drafts import Source
from pifia.importing.limits import MAX_ELEMENTS
from pifia.importing.readers.archive import Archive
from pifia_schemas.errors import InvalidError


@dataclass(slots=True)
class Element:
    """In XML, its tag and the names of its attributes have no prefix."""

    tag: str
    attributes: dict[str, str] = field(default_factory=dict)
    children: list["Element | str"] = field(default_factory=list)

    def get(self, attribute: str) -> str:
        return self.attributes.get(attribute, "")

    def number(self, attribute: str, default: int) -> int:
        """The whole number that an attribute starts with."""
        found = re.match(r"\s*(-?[0-9]{1,9})", self.get(attribute))
        return int(found[1]) if found else default

    def elements(self, *tags: str) -> Iterator["Element"]:
        """Its children with one of these tags, or with any if none is given."""
        return (c for c in self.children if isinstance(c, Element) and (not tags or c.tag in tags))

    def find(self, *path: str) -> "Element":
        """The first element down this path of tags. If there is none, an empty one whose tag is ""."""
        found = self
        for tag in path:
            found = next(found.elements(tag), None) or Element("")
        return found

    def nearest(self, *tags: str) -> Iterator["Element"]:
        """The elements with one of these tags, at any depth, except those inside another of them."""
        for child in self.elements():
            if child.tag in tags:
                yield child
            else:
                yield from child.nearest(*tags)

    @property
    def text(self) -> str:
        """The text that is directly inside it."""
        return "".join(child for child in self.children if isinstance(child, str))


def from_xml(archive: Archive, path: str, source: Source) -> Element:
    """The root of one of the archive's files."""
    open_elements, count = [Element("")], 0
    for kind, name, attributes in archive.events(path):
        if kind == "start":
            count += 1 + len(attributes) // 4
            if count > MAX_ELEMENTS:
                raise InvalidError("formats.too_many_parts", file=source.name)
            element = Element(name, {key.rpartition(":")[2]: value for key, value in attributes.items()})
            open_elements[-1].children.append(element)
            open_elements.append(element)
        elif kind == "end":
            open_elements.pop()
        else:
            open_elements[-1].children.append(name)
    return next(open_elements[0].elements())
