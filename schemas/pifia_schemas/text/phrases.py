"""Small pieces of sentences."""

from collections.abc import Iterable

from pifia_schemas.lang import Lang, say

_UNITS = (("days", 86_400), ("hours", 3600), ("minutes", 60), ("seconds", 1))


def sentence(text: str) -> str:
    return f"{text[:1].upper()}{text[1:]}."


def listed(lang: Lang, words: Iterable[str], joiner: str = "and") -> str:
    *most, last = words
    return say(lang, f"describe.{joiner}", most=", ".join(most), last=last) if most else last


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")


def counted(lang: Lang, unit: str, amount: int | str) -> str:
    """Such as `1 turn` or `1d3 turns`."""
    return say(lang, f"describe.{unit}", count=1 if amount == "1" else amount)


def duration(lang: Lang, seconds: int) -> str:
    """In its two largest units, such as `3 days and 4 hours`."""
    parts = []
    for unit, size in _UNITS:
        count, seconds = divmod(seconds, size)
        if count:
            parts.append(counted(lang, unit, count))
    return listed(lang, parts[:2] or [counted(lang, "seconds", 0)])
