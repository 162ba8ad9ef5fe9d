"""LibreOffice Writer's format."""

from collections.abc import Iterator

from pifia.importing.drafts import Source
from pifia.importing.readers.archive import Archive
from pifia.importing.readers.documents.blocks import (
    BULLET,
    Block,
    Cell,
    Document,
    Omission,
    Paragraph,
    Row,
    Table,
    raised,
)
from pifia.importing.readers.documents.tree import Element, from_xml

_CHARACTERS = {"s": " ", "tab": "\t", "line-break": "\n"}
_LEFT_OUT: dict[str, Omission] = {
    "deletion": "struck_out",
    "image": "pictures",
    "note": "footnotes",
    "object": "embedded",
    "object-ole": "embedded",
}
_NOT_THE_TEXT = ("annotation", "table-of-content", "title", "desc")


def read(archive: Archive, source: Source) -> Document:
    """The body's paragraphs and tables, with every tracked change accepted."""
    parts = [from_xml(archive, path, source) for path in ("styles.xml", "content.xml") if path in archive]
    reader = _Reader(parts, source)
    reader.document.blocks = list(reader.blocks(parts[-1].find("body", "text")))
    return reader.document


class _Reader:
    def __init__(self, parts: list[Element], source: Source) -> None:
        self.document = Document()
        self._source = source
        self._looks: dict[str, Element] = {}
        self._levels: dict[tuple[str, int], Element] = {}
        """How the items of each style of list are marked, at each depth."""
        self._counts: dict[tuple[str, int], int] = {}
        """The last number given, by a list's id or its style, and the depth."""
        for style in (style for part in parts for style in part.nearest("style", "list-style")):
            if style.tag == "style":
                self._looks[style.get("name")] = style.find("text-properties")
            else:
                self._levels |= {
                    (style.get("name"), each.number("level", 1)): each for each in style.elements()
                }

    def blocks(self, parent: Element, list_style: str = "", depth: int = 0) -> Iterator[Block]:
        for element in parent.nearest("p", "h", "list", "table", *_LEFT_OUT, *_NOT_THE_TEXT):
            if element.tag in ("p", "h"):
                boxes: list[Element] = []
                level = (
                    element.number("outline-level", 1)
                    if element.tag == "h"
                    else int(element.get("style-name") == "Title")
                )
                yield Paragraph(self._words(element, boxes), level, depth)
                for box in boxes:
                    yield from self.blocks(box)
            elif element.tag == "list":
                yield from self._list(element, element.get("style-name") or list_style, depth + 1)
            elif element.tag == "table":
                yield Table(list(self._rows(element)))
            elif element.tag in _LEFT_OUT:
                self.document.left_out.add(_LEFT_OUT[element.tag])

    def _words(self, parent: Element, boxes: list[Element]) -> str:
        """The text within a paragraph. Its text boxes are added to `boxes`."""
        parts = []
        for child in parent.children:
            if isinstance(child, str):
                parts.append(child.replace("\n", " ").replace("\t", " "))
            elif child.tag in _CHARACTERS:
                parts.append(_CHARACTERS[child.tag])
            elif child.tag in _LEFT_OUT:
                self.document.left_out.add(_LEFT_OUT[child.tag])
            elif child.tag == "text-box":
                boxes.append(child)
            elif child.tag not in _NOT_THE_TEXT:
                parts.append(self._words(child, boxes))
        text, looks = "".join(parts), self._looks.get(parent.get("style-name"), Element(""))
        if text.strip() and looks.get("text-line-through-style") not in ("", "none"):
            self.document.left_out.add("struck_out")
            return ""
        return raised(text) if looks.get("text-position").startswith(("super", "33%")) else text

    def _list(self, element: Element, style: str, depth: int) -> Iterator[Block]:
        level = self._levels.get((style, depth), Element(""))
        number = level.number("start-value", 1) - 1
        if element.get("continue-list") or element.get("continue-numbering") == "true":
            number = self._counts.get((element.get("continue-list") or style, depth), number)
        for item in element.elements("list-item", "list-header"):
            blocks = list(self.blocks(item, style, depth))
            first = blocks[0] if blocks else None
            if item.tag == "list-item" and isinstance(first, Paragraph) and first.depth == depth:
                number = item.number("start-value", number + 1)
                first.marker = f"{number}." if level.get("num-format").endswith("1") else BULLET
            yield from blocks
        self._counts[style, depth] = self._counts[element.get("id"), depth] = number

    def _rows(self, parent: Element, heading: bool = False) -> Iterator[Row]:
        for element in parent.nearest("table-row", "table-header-rows"):
            if element.tag == "table-header-rows":
                yield from self._rows(element, heading=True)
                continue
            cells = []
            for cell in element.elements("table-cell"):
                repeats = max(cell.number("number-columns-repeated", 1), 1)
                blocks = list(self.blocks(cell))
                spans = cell.number("number-columns-spanned", 1), cell.number("number-rows-spanned", 1)
                # Writer repeats only empty cells. A repeated table would multiply at each level of nesting.
                self._source.take("unpacking", cells=repeats * 10)
                cells += [Cell(blocks, *spans), *[Cell([], *spans)] * (repeats - 1)]
            yield Row(cells, heading)
