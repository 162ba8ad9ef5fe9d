"""HTML as a tree, with the end tags that a browser would supply."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from pifia.importing.drafts import Source
from pifia.importing.limits import MAX_DEPTH, MAX_ELEMENTS
from pifia.importing.readers.documents.tree import Element
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message

HEADINGS = ("h1", "h2", "h3", "h4", "h5", "h6")
CELLS = ("td", "th")
LISTS = ("ol", "ul")
ROW_GROUPS = ("thead", "tbody", "tfoot")
BLOCKS = {
    *(*HEADINGS, *CELLS, *LISTS, *ROW_GROUPS, "table", "caption", "tr", "li", "dl", "dt", "dd", "p", "div"),
    *("pre", "hr", "blockquote", "center", "address", "figure", "figcaption", "details", "summary", "nav"),
    *("main", "section", "article", "aside", "header", "footer", "form", "fieldset", "legend"),
}
_VOID = {"br", "hr", "img", "input", "meta", "link", "col", "area", "base", "embed", "source", "track", "wbr"}
# Pages open these over and over and never close them, and they don't change the words.
_IGNORED = {"b", "i", "u", "em", "strong", "font", "big", "small", "a", "html", "head", "body", "option"}
_WRAPPERS = {"div", "span", "center", "blockquote"}
_TABLE_PARTS = {*CELLS, *ROW_GROUPS, "tr", "caption"}
# The open elements that each start tag ends, and the tags that shield them from it.
_ENDS = {
    **dict.fromkeys(CELLS, ((*CELLS, "caption"), ("table",))),
    "tr": (("tr", *CELLS, "caption"), ("table",)),
    **dict.fromkeys(ROW_GROUPS, (tuple(_TABLE_PARTS), ("table",))),
    "li": (("li",), (*LISTS, "table")),
    **dict.fromkeys(("dt", "dd"), (("dt", "dd"), ("dl", "table"))),
}

# The parser takes over a hundred bytes for each character of a tag, so one that never ends is not fed to it.
_PIECE = 100_000
_LONGEST_TAG = 500_000
_PICTURE_DATA = re.compile(r";base64,[\w+/=]{100,}+")
# Python fails on a character code of thousands of digits, and some versions on a marked section, `<![...]>`.
_ENDLESS_CHARACTER_CODE = re.compile(r"&(?=#[0-9]{100})")


def parse(text: str, source: Source) -> Element:
    """The page's root. Raises `InvalidError` if it stops in the middle of a row, or is too large or deep."""
    text = _ENDLESS_CHARACTER_CODE.sub("&amp;", _PICTURE_DATA.sub("", text)).replace("<![", "<!-[")
    # The parser keeps back any text at the very end, in case more follows.
    text += "<br>"
    builder = _Builder(source)
    for start in range(0, len(text), _PIECE):
        builder.feed(text[start : start + _PIECE])
        if len(builder.rawdata) > _LONGEST_TAG and re.match("<[a-zA-Z]", builder.rawdata):
            raise InvalidError("formats.damaged", file=source.name)
    # What is left is never closed. Closing the parser would search all of it again for each "<" in it.
    is_cut = bool(builder.rawdata) or not builder.ended
    if is_cut and builder.innermost(*CELLS, "li") > 0:
        raise InvalidError("formats.cut_short", file=source.name)
    if builder.rawdata or (is_cut and builder.innermost("table", *LISTS) > 0):
        source.tell(Message("formats.may_be_cut_short"))
    return builder.root


class _Builder(HTMLParser):
    def __init__(self, source: Source) -> None:
        super().__init__()
        self.root = Element("")
        self.ended = False
        """Whether the page has said that it is over."""
        self._source = source
        self._open = [self.root]
        self._places: defaultdict[str, list[int]] = defaultdict(list)
        """Where each tag is in `_open`."""
        self._count = 0

    def innermost(self, *tags: str) -> int:
        """The place of the innermost open element with one of these tags, or 0 if there is none."""
        return max((self._places[tag][-1] for tag in tags if self._places.get(tag)), default=0)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._take(1 + len(attrs) // 4)
        if tag in _IGNORED:
            return
        if tag in BLOCKS:
            self._end(("p", *HEADINGS) if tag in HEADINGS else ("p",), ("table",))
        if tag in _ENDS:
            self._end(*_ENDS[tag])
        if tag in CELLS and self.innermost("tr") <= self.innermost("table"):
            self.handle_starttag("tr", [])
        element = Element(tag, {name: value or "" for name, value in attrs})
        self._open[-1].children.append(element)
        # Wrappers that are left open get ever deeper, so past a point they hold nothing.
        if tag not in _VOID and not (tag in _WRAPPERS and len(self._open) > MAX_DEPTH // 2):
            if len(self._open) > MAX_DEPTH:
                raise InvalidError("formats.too_deep", file=self._source.name)
            self._places[tag].append(len(self._open))
            self._open.append(element)

    def handle_endtag(self, tag: str) -> None:
        self.ended = self.ended or tag in ("body", "html")
        place = self.innermost(*HEADINGS) if tag in HEADINGS else self.innermost(tag)
        if place and (tag == "table" or place > self.innermost("table")):
            self._close(place)

    def handle_data(self, data: str) -> None:
        self._take(1)
        self._open[-1].children.append(data)

    def _end(self, tags: tuple[str, ...], shields: tuple[str, ...]) -> None:
        while (place := self.innermost(*tags)) > self.innermost(*shields):
            self._close(place)

    def _close(self, place: int) -> None:
        while len(self._open) > place:
            self._places[self._open.pop().tag].pop()

    def _take(self, parts: int) -> None:
        self._count += parts
        if self._count > MAX_ELEMENTS:
            raise InvalidError("formats.too_many_parts", file=self._source.name)
