"""Word's format since 2007, read as it stands with every tracked change accepted."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from pifia.importing.drafts import Source
from pifia.importing.readers.archive import Archive
from pifia.importing.readers.documents.blocks import (
    CAPTION_LEVEL,
    Block,
    Cell,
    Document,
    Omission,
    Paragraph,
    Row,
    Table,
    raised,
)
from pifia.importing.readers.documents.numbering import Numbering
from pifia.importing.readers.documents.tree import Element, from_xml

_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_LEFT_OUT: dict[str, Omission] = {
    **dict.fromkeys(("del", "moveFrom"), "struck_out"),
    **dict.fromkeys(("blip", "imagedata", "sym"), "pictures"),
    **dict.fromkeys(("footnoteReference", "endnoteReference"), "footnotes"),
    **dict.fromkeys(("OLEObject", "altChunk"), "embedded"),
}
# The built-in styles have these names in every language, though their ids are translated.
_HEADING_STYLES = {"title": 1, "caption": CAPTION_LEVEL} | {
    f"heading{level}": level for level in range(1, 10)
}
_CONTENTS_STYLE = re.compile(r"toc ?[1-9]", re.IGNORECASE)
_OUTLINE_LEVELS = {str(level): level + 1 for level in range(9)}  # The tenth is that of body text.


class _Style(NamedTuple):
    """What a paragraph's style, or the paragraph itself, says about its part in the document."""

    outline: int = 0
    """Its level as a heading."""
    list_id: str = ""
    level: int = 0
    in_contents: bool = False

    def changed_by(self, properties: Element) -> "_Style":
        outline, numbers = properties.find("outlineLvl"), properties.find("numPr")
        return self._replace(
            outline=_OUTLINE_LEVELS.get(outline.get("val"), 0) if outline.tag else self.outline,
            list_id=numbers.find("numId").get("val") or self.list_id,
            level=numbers.find("ilvl").number("val", self.level),
        )


def read(archive: Archive, source: Source) -> Document:
    """The body's paragraphs and tables. Page headers and comments are no part of the text."""
    main = archive.main_part()
    linked = dict(archive.links(main).values())

    def part(kind: str) -> Element:
        path = linked.get(kind, f"word/{kind}.xml")
        return from_xml(archive, path, source) if kind in linked or path in archive else Element("")

    reader = _Reader(_styles(part("styles")), Numbering(part("numbering")))
    reader.document.blocks = list(reader.blocks(from_xml(archive, main, source).find("body")))
    return reader.document


def _styles(definitions: Element) -> dict[str, _Style]:
    """Each style by its id, with what it inherits."""
    elements = {style.get("styleId"): style for style in definitions.elements("style")}
    styles: dict[str, _Style] = {}
    for style_id in list(elements):
        ancestors = []
        while style_id in elements:
            ancestors.append(elements.pop(style_id))
            style_id = ancestors[-1].find("basedOn").get("val")
        style = styles.get(style_id, _Style())
        for element in reversed(ancestors):
            style = _named(element.find("name").get("val"), style).changed_by(element.find("pPr"))
            styles[element.get("styleId")] = style
    return styles


def _named(name: str, base: _Style) -> _Style:
    outline = _HEADING_STYLES.get(name.lower().replace(" ", ""), base.outline)
    return base._replace(outline=outline, in_contents=bool(_CONTENTS_STYLE.fullmatch(name)))


def _is_on(properties: Element, *switches: str) -> bool:
    return any(switch.get("val") not in ("0", "false", "off") for switch in properties.elements(*switches))


class _Reader:
    def __init__(self, styles: dict[str, _Style], numbering: Numbering) -> None:
        self.document = Document()
        self._styles = styles
        self._numbering = numbering

    def blocks(self, parent: Element) -> Iterator[Block]:
        carried: list[str] = []
        for element in parent.nearest("p", "tbl", *_LEFT_OUT):
            if element.tag == "tbl":
                yield self._table(element)
            elif element.tag == "p":
                boxes: list[Element] = []
                carried += self._words(element, boxes)
                # Deleting the end of a paragraph joins it to the next.
                if not any(element.find("pPr", "rPr").elements("del", "moveFrom")):
                    yield self._paragraph(element.find("pPr"), "".join(carried))
                    carried = []
                for box in boxes:
                    yield from self.blocks(box)
            else:
                self.document.left_out.add(_LEFT_OUT[element.tag])
        if carried:
            yield Paragraph("".join(carried))

    def _paragraph(self, properties: Element, text: str) -> Paragraph:
        style_id = properties.find("pStyle").get("val")
        style = self._styles.get(style_id, _named(style_id, _Style())).changed_by(properties)
        marker = self._numbering.next_marker(style.list_id, style.level)
        if style.in_contents:
            return Paragraph("")
        if marker is None:
            return Paragraph(text, style.outline)
        return Paragraph(text, style.outline, style.level + 1, marker)

    def _words(self, parent: Element, boxes: list[Element]) -> Iterator[str]:
        """The text within a paragraph. Its text boxes are added to `boxes`."""
        for element in parent.elements():
            if element.tag == "t":
                yield element.text
            elif element.tag in _CHARACTERS:
                yield _CHARACTERS[element.tag]
            elif element.tag in _LEFT_OUT:
                self.document.left_out.add(_LEFT_OUT[element.tag])
            elif element.tag == "txbxContent":
                boxes.append(element)
            elif element.tag == "r":
                yield self._run(element, boxes)
            elif element.tag == "AlternateContent":  # The same thing, for newer and older versions of Word.
                yield from self._words(next(element.elements(), Element("")), boxes)
            elif element.tag not in ("pPr", "rPr"):
                yield from self._words(element, boxes)

    def _run(self, run: Element, boxes: list[Element]) -> str:
        text, looks = "".join(self._words(run, boxes)), run.find("rPr")
        if text.strip() and _is_on(looks, "strike", "dstrike", "vanish"):
            self.document.left_out.add("struck_out")
            return ""
        return raised(text) if looks.find("vertAlign").get("val") == "superscript" else text

    def _table(self, table: Element) -> Table:
        rows: list[Row] = []
        above: dict[int, Cell] = {}
        for row in table.nearest("tr"):
            properties = row.find("trPr")
            if properties.find("del").tag:
                self.document.left_out.add("struck_out")
                continue
            column = properties.find("gridBefore").number("val", 0)
            cells, here = [Cell([], across=column)] if column else [], {}
            for element in row.nearest("tc"):
                cell = Cell(list(self.blocks(element)), element.find("tcPr", "gridSpan").number("val", 1))
                if _is_merged(element, "vMerge") and column in above:
                    here[column] = above[column]
                    here[column].down += 1
                elif _is_merged(element, "hMerge") and cells:
                    cells[-1].across += cell.across
                else:
                    here[column] = cell
                    cells.append(cell)
                column += cell.across
            rows.append(Row(cells, _is_on(properties, "tblHeader")))
            above = here
        return Table(rows)


def _is_merged(cell: Element, direction: str) -> bool:
    """Whether it is only more of the cell above it, or of the one before it."""
    merge = cell.find("tcPr", direction)
    return bool(merge.tag) and merge.get("val") != "restart"
