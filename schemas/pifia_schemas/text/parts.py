"""What people call a part of a pack."""

import re
from collections.abc import Sequence

from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.values import Wording


def part_name(pack: Pack, place: Sequence[str | int]) -> Message:
    """Such as `row 7 of “Cuts”`. A place inside a part goes by that part's name."""
    match place:
        case ["tables", str(table_id), "rows", str(key), *_]:
            totals = re.sub(r"(?<=\d)-", "–", key.partition("_")[0])
            return Message("parts.row", row=totals, table=_title(pack, "tables", table_id))
        case ["tables" | "conditions" | "actions" | "questions" | "lists" | "labels" as kind, str(name), *_]:
            return Message(f"parts.one_of_{kind}", name=_title(pack, kind, name))
        case ["attributes", str(name)]:
            return Message("parts.one_of_attributes", name=_title(pack, "labels", name))
        case ["settings" | "board" | "name" as kind, *_]:
            return Message(f"parts.{kind}")
    return Message("parts.pack")


def title(pack: Pack, section: str, name: str) -> Wording | None:
    """The words that the pack has for one of its tables, conditions, lists and so on."""
    if section in ("tables", "conditions", "actions"):
        found = getattr(pack, section).get(name)
        return found.name if found else None
    if section == "questions":
        return pack.questions[name].yes if name in pack.questions else None
    return pack.labels.get(name)


def _title(pack: Pack, section: str, name: str) -> Wording | str:
    return title(pack, section, name) or name.replace("_", " ")


def listed(names: Sequence[Message], most: int = 6) -> Message:
    """The first few, and how many more there are."""
    together, *others = names[:most]
    for name in others:
        together = Message("parts.listed", first=together, next=name)
    if len(names) > most:
        return Message("parts.and_more", first=together, count=len(names) - most)
    return together
