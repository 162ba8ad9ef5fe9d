"""The words of a text in HTML or Markdown, as its reader would see them."""

import re
from collections.abc import Callable
from functools import cache
from html.parser import HTMLParser

from markdown_it import MarkdownIt

_BLOCK_TAGS = {
    *("p", "div", "br", "hr", "li", "ol", "ul", "dl", "dt", "dd", "tr", "table", "blockquote", "pre"),
    *("section", "article", "aside", "details", "summary", "h1", "h2", "h3", "h4", "h5", "h6"),
}
_CELL_TAGS = {"td", "th"}
_INLINE_TAGS = {
    *("a", "b", "i", "s", "u", "em", "strong", "span", "font", "small", "sub", "sup", "code", "mark"),
    *("del", "ins", "abbr", "img", "thead", "tbody", "tfoot", "caption"),
}
# Only these tags count as markup, because GMs type <fire> and hp<5, and mean them.
_TEXT_TAGS = _BLOCK_TAGS | _CELL_TAGS | _INLINE_TAGS
_HIDDEN_TAGS = {"style", "script"}
_HTML_TAGS = _TEXT_TAGS | _HIDDEN_TAGS
_CLOSERS = {"<!--": "-->", "<style>": "</style>", "<script>": "</script>"}

# Foundry's editor and Pifia's export both write a blank line as an empty paragraph.
_BLANK_LINE = "<p></p>"
# Python refuses to convert a number of thousands of digits, and no character has such a code.
_ENDLESS_CHARACTER_CODE = re.compile(r"&(?=#[0-9]{100})")
# The parser takes over a hundred bytes for each character of a tag, so a longer one ends at its first ">".
_LONGEST_TAG_PARSED = 10_000
_MARKDOWN_SIGNS = re.compile(r"[*_`\\&\[<]")
# A notebook's link shows its last part. A tabletop's [[1d6]] or [[/r 1d6]] is a roll, and stays.
_WIKI_LINK = re.compile(r"\[\[(?![dD][0-9])(?=[^\W\d])(?:[^\[\]|]{1,200}\|)?([^\[\]|]{1,200})\]\]")
# A longer text is kept as typed, since a long run of brackets or stars is slow to parse.
_LONGEST_MARKDOWN = 5000


def from_html(text: str, rewrite: Callable[[str], str] = str) -> str:
    """The words of some HTML, a line for each block. `rewrite` gets each stretch of text between two tags."""
    parts = _ENDLESS_CHARACTER_CODE.sub("&amp;", text).split(_BLANK_LINE)
    return "\n\n".join(_words(part, _HTML_TAGS, rewrite) for part in parts).strip()


def from_markdown(text: str) -> str:
    """The words of one line or cell of Markdown, which may have tags such as <br> in it."""
    if not _MARKDOWN_SIGNS.search(text) or len(text) > _LONGEST_MARKDOWN:
        return text.strip()
    text = _WIKI_LINK.sub(r"\1", text)
    # In 1d4*2 the star multiplies, whatever Markdown makes of it.
    guarded = re.sub(r"(?<=[\w)])\*(?=[\w(])", r"\\*", text)
    (inline,) = _markdown().parseInline(guarded)
    with_tags = "".join(token.content for token in inline.children or [])
    # Markdown has decoded the entities, so an ampersand that is left must not start another.
    return _words(with_tags.replace("&", "&amp;"), _TEXT_TAGS, str)


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _words(html: str, tags: set[str], rewrite: Callable[[str], str]) -> str:
    parser = _WordsParser(rewrite)
    parser.feed(_well_formed(html, tags))
    parser.close()
    lines = [line.strip() for line in "".join(parser.parts).split("\n")]
    return "\n".join(line for line in lines if line)


class _WordsParser(HTMLParser):
    """Collects in `parts` the text that a browser would show, and the breaks that its tags stand for."""

    def __init__(self, rewrite: Callable[[str], str]) -> None:
        super().__init__()
        self.parts: list[str] = []
        self._rewrite = rewrite
        self._stretch: list[str] = []
        self._hidden = False

    def handle_data(self, data: str) -> None:
        if not self._hidden:
            self._stretch.append(data)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        if tag in _HIDDEN_TAGS:
            self._hidden = True
        else:
            self._end_stretch(tag)

    def handle_endtag(self, tag: str) -> None:
        if self._hidden:
            self._hidden = False
        elif tag in _HIDDEN_TAGS:  # It closes nothing, so it is part of the text.
            self._stretch.append(f"</{tag}>")
        else:
            self._end_stretch(tag)

    def handle_comment(self, data: str) -> None:
        self._end_stretch()

    def close(self) -> None:
        super().close()
        self._end_stretch()

    def _end_stretch(self, tag: str = "") -> None:
        self.parts.append(self._rewrite("".join(self._stretch)))
        self._stretch.clear()
        if tag in _BLOCK_TAGS:
            self.parts.append("\n")
        elif tag in _CELL_TAGS:
            self.parts.append(" ")


def _well_formed(html: str, tags: set[str]) -> str:
    """Escapes each "<" that opens neither a comment nor one of `tags`, or that opens what is never closed.

    `HTMLParser` must not meet anything unclosed. Some versions of Python drop the rest of the text, and the
    others search all of it again for each "<", which takes hours on a hostile file.
    """
    before_any_tag, *pieces = html.split("<")
    closers_ahead: set[str] = set()
    backwards = []
    for piece in reversed(pieces):  # From the end, so that one pass knows what is closed further on.
        opener, rest = _split_opener(f"<{piece}", tags)
        if "-->" in rest:
            closers_ahead.add("-->")
        if not opener or (opener in _CLOSERS and _CLOSERS[opener] not in closers_ahead):
            backwards.append(f"&lt;{piece}")
        else:
            backwards.append(opener + rest)
            closers_ahead.add(opener)
    return before_any_tag + "".join(reversed(backwards))


def _split_opener(piece: str, tags: set[str]) -> tuple[str, str]:
    """The tag or the start of a comment that opens `piece`, or "" if neither does, and the text after it.

    A tag loses its attributes: they are never shown, and a quote left open in one would run on past the tag.
    """
    if piece.startswith("<!--"):
        return "<!--", piece.removeprefix("<!--")
    inside, closed, rest = piece[1:].partition(">")
    slash = "/" if inside.startswith("/") else ""
    inside = inside.removeprefix("/").removesuffix("/")
    name = inside.split(maxsplit=1)[0].lower() if inside[:1].isalpha() else ""
    if not closed or name not in tags:
        return "", piece
    if "=" in inside:  # An attribute may have a ">" of its own, as in data-formula="4d6cs>4".
        parser = HTMLParser()
        parser.feed(piece[:_LONGEST_TAG_PARSED])
        whole_tag = parser.get_starttag_text() or ""
        if whole_tag.endswith(">"):
            rest = piece.removeprefix(whole_tag)
    return f"<{slash}{name}>", rest
