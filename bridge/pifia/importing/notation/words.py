"""Comparing words however they were typed."""

import unicodedata

_DASHES = dict.fromkeys([*range(0x2010, 0x2016), 0x2212, 0xFE58, 0xFE63], "-")
_INVISIBLE = ("Mn", "Cf")  # The Unicode categories of accents, and of marks such as a soft hyphen.


def folded(text: str) -> str:
    """The text in lower case, with no accents, one kind of dash and single spaces."""
    if text.isascii():
        return " ".join(text.lower().split())
    letters = (c for c in unicodedata.normalize("NFKD", text) if unicodedata.category(c) not in _INVISIBLE)
    return " ".join("".join(letters).translate(_DASHES).lower().split())
