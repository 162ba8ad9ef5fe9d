"""The words of a text in HTML or Markdown, as its reader would see them."""

import html
import re
from collections.abc import Callable
from functools import cache

from markdown_it import MarkdownIt

_BLOCKS = "p|div|br|hr|li|[oud]l|d[td]|tr|table|blockquote|section|article|aside|details|summary|pre|h[1-6]"
_CELLS = "t[dh]"
_INLINE = "[abisu]|em|strong|span|font|small|su[bp]|code|mark|del|ins|abbr|img|t(?:head|body|foot)|caption"
# Only real tags count: GMs type <fire> and hp<5, and mean them.
_TAG = re.compile(rf"</?(?:({_BLOCKS})|({_CELLS})|{_INLINE})(?:\s[^<>]*)?/?>|<!--[^<>]*>", re.IGNORECASE)
_UNSEEN = re.compile(r"<(style|script)\b[^<>]*>[^<]*</\1>", re.IGNORECASE)
_BLANK_LINE = "<p></p>"
_MARKDOWN_SIGNS = re.compile(r"[*_`\\&\[<]")
_LONGEST_MARKDOWN = 5000


def from_html(text: str, each_run: Callable[[str], str] = str) -> str:
    """`each_run` may rewrite each stretch of text between two tags."""
    parts = _UNSEEN.sub("", text).split(_BLANK_LINE)
    return "\n\n".join(
        _without_tags(part, lambda run: each_run(html.unescape(run))) for part in parts
    ).strip()


def from_markdown(text: str) -> str:
    if not _MARKDOWN_SIGNS.search(text) or len(text) > _LONGEST_MARKDOWN:
        return text.strip()
    # In 1d4*2 the star multiplies, whatever Markdown makes of it.
    guarded = re.sub(r"(?<=[\w)])\*(?=[\w(])", r"\\*", text)
    (inline,) = _markdown().parseInline(guarded)
    return _without_tags("".join(token.content for token in inline.children or []), str)


@cache
def _markdown() -> MarkdownIt:
    return MarkdownIt("commonmark", {"html": False})


def _without_tags(text: str, each_run: Callable[[str], str]) -> str:
    parts, done = [], 0
    for tag in _TAG.finditer(text):
        parts += [each_run(text[done : tag.start()]), "\n" if tag[1] else " " if tag[2] else ""]
        done = tag.end()
    lines = "".join([*parts, each_run(text[done:])]).split("\n")
    return "\n".join(filter(None, map(str.strip, lines)))
