"""What the objects round a value say about it: a table's name, its dice, its headings."""

import re
from dataclasses import dataclass, replace
from typing import Any, Self

from pifia.importing.notation.dice import dice_in
from pifia.importing.readers.data.rolls import Record
from pifia.importing.readers.data.words import key_words, words

_NAME_KEY = re.compile(r"(table ?)?(name|title)|caption|label|nombre|titulo")
_DICE_KEY = re.compile(
    r"(dice|die)( ?(type|size|expression|formula))?|roll|formula|sides|dados?|tirada|caras"
)
_HEADINGS_KEY = re.compile(r"col labels|col label rows|columns|head(er|ing)s?|columnas|cabeceras?")
# These say that a table's rows follow, and nothing about which table it is.
_ROWS_KEY = re.compile(
    r"(roll(able)? ?)?(tables?|table group)|rows|entries|(table ?)?items|results?|ranges|rolls|data|values"
    r"|options|outcomes|list|effects|tablas?|filas|entradas|resultados|rangos|tiradas|datos|opciones|efectos"
)
_TABLE_WORD = re.compile(r"\b(tables?|tablas?|crit(s|icals?|icos?)?|fumbles?|pifias?|mishaps?)\b")
_MARKS_OF_KNOWN_FORMATS = {"_meta", "_id", "_stats", "colLabels", "showplayers", "schema_version"}
_LONGEST_NAME = 200


@dataclass(frozen=True)
class Place:
    """As it starts out, it is the place of a whole file."""

    name: str = ""
    dice: str | None = None
    headings: Any = None
    expects_rows: bool = True
    """Whether it is the whole file, or under a key that speaks of a table."""
    known_format: bool = False
    """Foundry, 5etools and Roll20 mark their tables, so their other lists are not taken for any."""

    def enter(self, value: Record) -> tuple[Self, Record]:
        """The place within an object, and those of its keys that are not about the table as a whole."""
        about = _about(value)
        name = words(value[about["name"]])[:_LONGEST_NAME] if "name" in about else ""
        # Something with a name of its own takes nothing else from outside either.
        inner = replace(self, name=name, dice=None, headings=None) if name else self
        if "dice" in about:
            inner = replace(inner, dice=_dice(value[about["dice"]]))
        if "headings" in about:
            headings = value[about["headings"]]
            # Of several rows of headings, the last is the one over each column.
            inner = replace(
                inner, headings=headings[-1] if headings and isinstance(headings[-1], list) else headings
            )
        is_5etools_entry = "entries" in value and (
            value.get("type") in ("entries", "section") or "page" in value
        )
        if is_5etools_entry or not _MARKS_OF_KNOWN_FORMATS.isdisjoint(value):
            inner = replace(inner, known_format=True)
        return inner, {key: each for key, each in value.items() if key not in about.values()}

    def under(self, key: str) -> Self:
        """The place of an object's value. Its key adds to the name, unless any table could have it."""
        plain = key_words(key)
        if self.known_format:
            return replace(self, expects_rows=plain in ("items", "tableitems", "table"))
        if _ROWS_KEY.fullmatch(plain):
            return replace(self, expects_rows=True)
        return replace(
            self,
            name=(f"{self.name}: {key}" if self.name else key)[:_LONGEST_NAME],
            dice=dice_in(plain) or self.dice,
            expects_rows=bool(_TABLE_WORD.search(plain)),
        )


def _about(value: Record) -> dict[str, str]:
    """The keys that give a table's name, its dice and its headings."""
    about: dict[str, str] = {}
    for key, each in value.items():
        if isinstance(each, str) and _NAME_KEY.fullmatch(key_words(key)):
            about["name"] = key if key == "caption" else about.get("name", key)
        elif _DICE_KEY.fullmatch(key_words(key)) and _dice(each):
            about.setdefault("dice", key)
        elif isinstance(each, list) and _HEADINGS_KEY.fullmatch(key_words(key)):
            about.setdefault("headings", key)
    return about


def _dice(value: Any) -> str | None:
    text = words(value) if isinstance(value, str | int) else ""
    if re.fullmatch("[1-9][0-9]{0,5}", text):
        return f"1d{text}"
    return text if dice_in(text) else None
