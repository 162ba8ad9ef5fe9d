"""A web page, or the markup that a browser, Word or Google Docs puts on the clipboard."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from pifia.importing.drafts import Source
from pifia.importing.limits import MAX_ROWS
from pifia.importing.readers.documents import html_tree
from pifia.importing.readers.documents.blocks import (
    BULLET,
    CAPTION_LEVEL,
    Block,
    Cell,
    Document,
    Paragraph,
    Row,
    Table,
    raised,
)
from pifia.importing.readers.documents.html_tree import BLOCKS, CELLS, HEADINGS, LISTS, ROW_GROUPS
from pifia.importing.readers.documents.tree import Element

_SUFFIXES = (".html", ".htm", ".xhtml")
_START = re.compile(
    r"\s*+(<\?xml[^>]*+>\s*+)?(<!--|<(!doctype html|html|head|body|meta|table|div|p|h[1-6]|[ou]l)[\s>])", re.I
)
_STRUCTURE = re.compile(r"</(html|body|table|[ou]l|p)>\s*+(<[^<>]*+>\s*+){0,20}\Z", re.I)
_CHARSET = re.compile(
    rb"<meta[^<>]{0,200}charset=[\"']?"
    rb"(windows-125[0-8]|iso-8859-(?:1[013-6]|[2-9])|macintosh|koi8-r|shift_jis|euc-jp|euc-kr|gbk|big5)\b",
    re.I,
)

_NEVER_SHOWN = {"script", "style", "template", "title", "nav", "select", "svg", "xml", "rt", "rp"}
_NAVIGATION_ROLES = {"navigation", "menu", "menubar", "tooltip", "doc-toc"}
# What wikis put round a page's own words.
_NAVIGATION_CLASSES = {"toc", "navbox", "mw-editsection", "reference", "references", "headerlink", "sortkey"}
# Google Sheets publishes a sheet with the numbers of its rows and the letters of its columns.
_SHEET_MARGIN = re.compile(r"(row|column)-headers-background|freezebar")
_PICTURES = {"img", "canvas", "v:imagedata"}
_HIDDEN = re.compile(r"display:\s*none|mso-hide:\s*all")
_KEEPS_SPACES = re.compile(r"white-space:\s*(pre|break-spaces)")
_LIST_STYLE = re.compile(r"list-style(?:-type)?:\s*([\w-]+)")
_WORD_LIST = re.compile(r"mso-list:\s*l[0-9]+ level([0-9])")
_LEVELS = {"caption": CAPTION_LEVEL, "summary": CAPTION_LEVEL} | {tag: int(tag[1]) for tag in HEADINGS}
_WORD_LEVELS = {"MsoTitle": 1, "MsoCaption": CAPTION_LEVEL}


def recognises(text: str, source: Source) -> bool:
    """Whether it is named as a page and has a tag, or starts and ends as markup does."""
    if source.suffix in _SUFFIXES:
        return bool(re.search("<[a-zA-Z]", text))
    if source.suffix in (".md", ".markdown") or not _START.match(text):
        return False
    return bool(_STRUCTURE.search(text[-1000:]) or re.match(r"\s*+<(!doctype|html|table)", text, re.I))


def declared_encoding(data: bytes) -> str | None:
    """The encoding that a page names, unless it is one that any text is tried in."""
    found = _CHARSET.search(data[:10_000])
    return found[1].decode() if found else None


def read(text: str, source: Source) -> Document:
    """What a browser shows of the page, and what it would on opening the parts that are folded away."""
    root = html_tree.parse(text, source)
    title = next(root.nearest("title", "svg"), Element("")).text
    document = Document(title=" ".join(title.split()) or None)
    document.blocks = _Flow(document).blocks_of(root, _Context())
    return document


@dataclass(frozen=True)
class _Context:
    """What an element inherits."""

    level: int = 0
    depth: int = 0
    keeps_spaces: bool = False
    is_raised: bool = False


class _Flow:
    """Gathers the blocks of a page, or of one cell."""

    def __init__(self, document: Document) -> None:
        self._document = document
        self._blocks: list[Block] = []
        self._words: list[str] = []
        self._marker = ""
        """That of the list's item which has not yet had a paragraph."""

    def blocks_of(self, element: Element, context: _Context) -> list[Block]:
        for child in element.children:
            self._add(child, context)
        self._end_paragraph(context)
        return self._blocks

    def _add(self, node: Element | str, context: _Context) -> None:
        if isinstance(node, str):
            text = node if context.keeps_spaces else re.sub(r"[ \t\n\f]+", " ", node)
            self._words.append(raised(text) if context.is_raised else text)
        elif _is_unseen(node):
            return
        elif node.tag in ("del", "s", "strike") or "line-through" in node.get("style"):
            self._document.left_out.add("struck_out")
        elif node.tag in _PICTURES:
            self._document.left_out.add("pictures")
            # A die's face or a symbol stands for a word or two, but a longer text only describes the picture.
            self._words.append(node.get("alt") if re.fullmatch(r"[^\s.]{1,12}", node.get("alt")) else "")
        elif node.tag in ("iframe", "object", "embed"):
            self._document.left_out.add("embedded")
        elif node.tag == "br" or "mso-tab-count" in node.get("style"):
            self._words.append("\n" if node.tag == "br" else "\t")
        elif node.tag in BLOCKS:
            self._end_paragraph(context)
            self._add_block(node, _inside(node, context))
        else:
            inner = _inside(node, context)
            for child in node.children:
                self._add(child, inner)

    def _add_block(self, element: Element, context: _Context) -> None:
        if element.tag in ("table", *ROW_GROUPS, "tr"):
            self._add_table(element, context)
        elif element.tag in LISTS:
            self._add_list(element, replace(context, depth=context.depth + 1))
        elif level := _WORD_LIST.search(element.get("style")):
            self._add_word_item(element, replace(context, depth=int(level[1])))
        else:
            self.blocks_of(element, context)

    def _add_list(self, element: Element, context: _Context) -> None:
        self._end_item(replace(context, depth=context.depth - 1))
        step = -1 if "reversed" in element.attributes else 1
        number = element.number("start", 1 if step > 0 else sum(1 for _ in element.elements("li")))
        for child in _items(element):
            if isinstance(child, Element) and child.tag == "li":
                self._end_paragraph(context)
                number = child.number("value", number)
                self._marker = _marker(element, child, number)
                number += step
                self._add(child, context)
                self._end_item(context)
            else:
                self._add(child, context)
        self._end_paragraph(context)

    def _add_word_item(self, element: Element, context: _Context) -> None:
        """Word writes a list's item as a paragraph that starts with its number or its bullet."""
        first = len(self._blocks)
        for block in self.blocks_of(element, context)[first : first + 1]:
            if isinstance(block, Paragraph) and not block.marker:
                marker, *rest = block.text.split(maxsplit=1)
                block.marker, block.text = (
                    BULLET if len(marker) == 1 and not marker.isdigit() else marker,
                    "".join(rest),
                )

    def _add_table(self, element: Element, context: _Context) -> None:
        """Some programs copy rows without their table, so rows that follow one another make one too."""
        rows = self._rows(element, context) if element.tag != "tr" else [self._row(element, context, False)]
        last = self._blocks[-1] if self._blocks else None
        if element.tag != "table" and isinstance(last, Table):
            last.rows += rows
        else:
            self._blocks.append(Table(rows))

    def _rows(self, group: Element, context: _Context) -> list[Row]:
        """Whatever is in a table and in none of its cells goes above it, as in a browser."""
        rows: list[Row] = []
        footer: list[Row] = []
        for child in group.children:
            if isinstance(child, Element) and child.tag == "tr":
                rows.append(self._row(child, context, group.tag == "thead"))
            elif (
                isinstance(child, Element)
                and (child.tag in ROW_GROUPS or child.find("tr").tag)
                and child.tag not in ("table", "template")
            ):
                (footer if child.tag == "tfoot" else rows).extend(self._rows(child, context))
            else:
                self._add(child, context)
        self._end_paragraph(context)
        return rows + footer

    def _row(self, row: Element, context: _Context, in_head: bool) -> Row:
        cells = [cell for cell in row.nearest(*CELLS) if not _SHEET_MARGIN.search(cell.get("class"))]
        return Row(
            [self._cell(cell, context) for cell in cells],
            heading=in_head or (len(cells) > 1 and all(cell.tag == "th" for cell in cells)),
        )

    def _cell(self, cell: Element, context: _Context) -> Cell:
        blocks = _Flow(self._document).blocks_of(
            cell, _inside(cell, _Context(keeps_spaces=context.keeps_spaces))
        )
        # A rowspan of 0 reaches the table's end.
        return Cell(blocks, min(cell.number("colspan", 1), 1000), cell.number("rowspan", 1) or MAX_ROWS)

    def _end_paragraph(self, context: _Context) -> None:
        text = "".join(self._words)
        self._words.clear()
        if text.strip():
            self._blocks.append(Paragraph(text, context.level, context.depth, self._marker))
            self._marker = ""

    def _end_item(self, context: _Context) -> None:
        """An item with no words still shows its number, which is how a column is numbered automatically."""
        if self._marker:
            self._blocks.append(Paragraph("", depth=context.depth, marker=self._marker))
            self._marker = ""


def _is_unseen(element: Element) -> bool:
    """Whether it is no part of the page's own words. A hidden block is: it may be a folded section."""
    is_hidden = "hidden" in element.attributes or bool(_HIDDEN.search(element.get("style")))
    return (
        element.tag in _NEVER_SHOWN
        or element.get("role") in _NAVIGATION_ROLES
        or element.get("id") == "toc"
        or not _NAVIGATION_CLASSES.isdisjoint(element.get("class").split())
        or (is_hidden and element.tag not in BLOCKS)
    )


def _inside(element: Element, context: _Context) -> _Context:
    style = element.get("style")
    return _Context(
        _LEVELS.get(element.tag) or _WORD_LEVELS.get(element.get("class"), context.level),
        context.depth,
        context.keeps_spaces or element.tag in ("pre", "textarea") or bool(_KEEPS_SPACES.search(style)),
        context.is_raised or element.tag == "sup" or bool(re.search(r"vertical-align:\s*super", style)),
    )


def _items(element: Element) -> Iterator[Element | str]:
    """A list's children, taken out of anything that is wrapped round its items."""
    for child in element.children:
        if isinstance(child, Element) and child.tag not in ("li", *LISTS) and child.find("li").tag:
            yield from _items(child)
        else:
            yield child


def _marker(items: Element, item: Element, number: int) -> str:
    """What a browser puts before a list's item. A letter is as good as a bullet, since no die shows one."""
    style = _LIST_STYLE.search(item.get("style")) or _LIST_STYLE.search(items.get("style"))
    kind = style[1] if style else items.get("type") or ("1" if items.tag == "ol" else "disc")
    return f"{number}." if kind == "1" or kind.startswith("decimal") else BULLET
