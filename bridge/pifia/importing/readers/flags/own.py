"""The flags of Pifia's own export. `pack/carrying.py` checks what they hold."""

import json
from typing import Any

from pydantic import ValidationError

from pifia.importing.drafts import Carried, Draft, DraftRow, Source
from pifia.importing.notation.ranges import Span
from pifia.importing.readers.flags import flags_of
from pifia_exporters.carrying import name_apart
from pifia_exporters.foundry.formulas import for_foundry
from pifia_exporters.foundry.rolltable import drawn_on, fingerprint
from pifia_exporters.rolling import rolling
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Message
from pifia_schemas.pack.tables import Row, Table
from pifia_schemas.pack.values import Wording, key_range, range_text

MODULE = "pifia"


def restore(draft: Draft, table: dict[str, Any], source: Source) -> None:
    """Gives a draft all that the export's flags say. Its rows must be the table's results, in order."""
    flags, of_rows = flags_of(table, MODULE), [flags_of(result, MODULE) for result in table["results"]]
    keys = [own["key"] if isinstance(own.get("key"), str) else "" for own in of_rows]
    if "roll" in flags:
        _restore_rolling(draft, flags, keys)
    if not any("rules" in own for own in (flags, *of_rows)):
        draft.carried = Carried(in_words=True)
        return
    rules = _rules(flags, source)
    use, needs = rules.get("use"), rules.get("needs")
    if isinstance(use, dict) and isinstance(needs, dict):
        draft.carried = Carried(use=use, needs=needs)
    else:
        source.tell(Message("carrying.table_unreadable", table=draft.name))
    for row, own in zip(draft.rows, of_rows, strict=True):
        problem = _restore_row(row, _rules(own, source)) if "rules" in own else None
        if problem:
            totals = range_text(range(row.span.start, row.span.end + 1))
            source.tell(Message(f"carrying.{problem}", table=draft.name, row=totals))
    _follow_moved_rows(draft, keys)


def _rules(flags: dict[str, Any], source: Source) -> dict[str, Any]:
    """The flag `rules`, which is JSON in a text. It is empty if it can't be read."""
    text = flags.get("rules")
    if not isinstance(text, str):
        return {}
    source.take("flags", characters=len(text))
    try:
        rules = json.loads(text)
        json.dumps(rules, ensure_ascii=False).encode()  # JSON can spell half of a character. No file can.
    except (ValueError, RecursionError):
        return {}
    return rules if isinstance(rules, dict) else {}


def _restore_row(row: DraftRow, rules: dict[str, Any]) -> str | None:
    """Swaps the line of effects for the steps behind it. Returns the key of a notice, if one is due.

    The steps are out of date if the GM has changed that line, or has rewritten the row without it.
    """
    mechanics = rules.get("mechanics")
    if not isinstance(mechanics, dict):
        return "row_unreadable"
    lines = row.text.split("\n")
    text = "\n".join(line for line in lines if not line or fingerprint(line) != rules.get("line")).strip()
    heading = Wording(en=row.name) if row.name else None
    words = Row(name=heading, text=Wording(en=text)).say("en")
    as_exported = fingerprint(words) == rules.get("words")
    if text == row.text and not as_exported:
        return "effects_edited"
    row.text, row.mechanics = text, mechanics
    if row.name is None and isinstance(rules.get("name"), str):  # Foundry 12 has no place for a name.
        row.name, row.text = name_apart(text, rules["name"])
    return None if as_exported else "words_edited"


def _follow_moved_rows(draft: Draft, keys: list[str]) -> None:
    """A `see` names a row by a total, which may be another row's if the ranges were changed in Foundry."""
    moved = []
    for row, key in zip(draft.rows, keys, strict=True):
        try:
            old = key_range(key)
        except InvalidError:
            continue
        if (row.span.start, row.span.end) != (old[0], old[-1]):
            moved.append((old, row.span))
    for row in draft.rows:
        see = row.mechanics.get("see")
        if isinstance(see, dict) and isinstance(see.get("row"), int):
            now = next((span for old, span in moved if see["row"] in old), None)
            if now and not now.start <= see["row"] <= now.end:
                see["row"] = now.start


def _restore_rolling(draft: Draft, flags: dict[str, Any], keys: list[str]) -> None:
    """Takes back what the export did to the formula and the end rows, unless the GM has changed them."""
    own: dict[str, object] = {key: flags[key] for key in ("roll", "add", "clamp") if key in flags}
    try:
        table = Table.model_validate({"name": "", "rows": {key: {"text": ""} for key in keys if key}, **own})
    except (ValidationError, InvalidError):
        return
    rolled = rolling(table)
    if for_foundry(rolled.formula) != draft.dice:
        return
    draft.dice, draft.own_rolling = rolled.formula.text, own
    for row, key in zip(draft.rows, keys, strict=True):
        if key and [row.span.start, row.span.end] == drawn_on(rolled, table.ranges[key]):
            row.span = Span(table.ranges[key][0], table.ranges[key][-1])
