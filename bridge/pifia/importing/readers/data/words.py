"""Any value as text, with 5etools' tags and entries spelled out, and keys in a form to compare."""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from pifia.importing.notation.markup import from_html
from pifia.importing.notation.words import folded

# {@name first|second|third}. Tags may be inside one another, so the innermost are spelled out first.
_TAG = re.compile(r"\{@(\w{1,30})(?: ([^{}]*+))?\}")
# A terminal's colours, and the control characters but for a tab and a new line.
_CONTROLS = re.compile(r"\x1b\[[0-9;]{0,20}m|[\x00-\x08\x0b-\x1f]")
_DEEPEST_TAGS = 5
_ABILITIES = {
    name[:3].lower(): name
    for name in ("Strength", "Dexterity", "Constitution", "Intelligence", "Wisdom", "Charisma")
}
_FIXED = {"h": "Hit: ", "m": "Miss: ", "actSaveFail": "Failure:", "actSaveSuccess": "Success:"}
# Which of a tag's parts is shown instead of the first. In a link, as to a spell, it is the third.
_SHOWN_PART = {
    **dict.fromkeys(("dice", "damage", "autodice", "d20", "hit", "dc", "chance"), 1),
    **dict.fromkeys(("filter", "link", "5etools", "book", "adventure", "footnote", "color", "area"), 0),
    **dict.fromkeys(
        ("b", "bold", "i", "italic", "u", "s", "note", "help", "highlight", "homebrew", "loader"), 0
    ),
    "deity": 3,
    "card": 3,
    "quickref": 4,
    "classFeature": 5,
    "subclassFeature": 7,
}


@lru_cache(maxsize=4096)
def key_words(key: str) -> str:
    """`minRoll`, `min_roll` and `Mín. roll` all give `min roll`."""
    return " ".join(re.findall(r"[^\W_]+|[%#]", folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", key[:100]))))


def words(value: Any) -> str:
    """What a value says. A list has a line for each item, and an object one for each key."""
    if isinstance(value, str):
        return _text(value)
    if isinstance(value, list):
        return "\n".join(filter(None, map(words, value)))
    if isinstance(value, dict):
        return _entry(value)
    return "" if value is None else str(value).lower().removesuffix(".0")


def _text(text: str) -> str:
    # JSON can spell half of a character, which no file can hold.
    text = text.encode(errors="replace").decode().replace("\N{NO-BREAK SPACE}", " ")
    text = unicodedata.normalize("NFC", _CONTROLS.sub("", text))
    for _ in range(_DEEPEST_TAGS if "{@" in text else 0):
        text = _TAG.sub(_tag, text)
    return from_html(text) if re.search(r"<[a-zA-Z/]|&#?\w{1,10};", text) else text.strip()


def _tag(tag: re.Match[str]) -> str:
    name, parts = tag[1], (tag[2] or "").split("|")
    place = _SHOWN_PART.get(name, 2)
    shown = parts[place] if place < len(parts) else ""
    match name:
        case "dc":
            return f"DC {shown or parts[0]}"
        case "hit" | "d20" if not shown and parts[0].isdigit():
            return f"+{parts[0]}"
        case "chance" if not shown:
            return f"{parts[0]} percent"
        case "recharge":
            return f"(Recharge {parts[0]}–6)" if parts[0] not in ("", "6") else "(Recharge 6)"
        case "actSave":
            return f"{_ABILITIES.get(parts[0], parts[0])} Saving Throw:"
    return shown or parts[0] or _FIXED.get(name, "")


def _entry(entry: dict[str, Any]) -> str:
    """An object's words. One with a `type` and a body is an entry of 5etools, whose other keys are style."""
    body = next((entry[key] for key in ("entries", "entry", "items", "rows") if key in entry), None)
    if "type" not in entry or body is None:
        parts = {key: words(value) for key, value in entry.items()}
        return "\n".join(f"{key}: {text}" for key, text in parts.items() if text)
    if "rows" in entry and isinstance(body, list):
        rows = [entry.get("colLabels"), *body]
        body = "\n".join(": ".join(map(words, row)) if isinstance(row, list) else words(row) for row in rows)
        return "\n".join(filter(None, [words(entry.get("caption")), body.strip()]))
    text = words(body) if entry["type"] != "inline" else words(body).replace("\n", " ")
    name = words(entry.get("name")).rstrip(".:")
    return f"{name}. {text}" if name else text
