"""New ids for parts of a pack, and carrying them through whatever names those parts."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from pifia_schemas.pack.loading import GUARD_KEYS
from pifia_schemas.pack.references import RESERVED_NAMES
from pifia_schemas.pack.uses import Name

_CONDITION_FACT = re.compile(r"((?:attacker\.|target\.)?condition\.)(.+)")
_NAMED_BY = {"condition": "conditions", "remove": "conditions", "table": "tables"}


def new_id_for(name: str, taken: Collection[str]) -> str:
    from pifia.app.sentences.scope import fresh_id

    return fresh_id(name, {*taken, *RESERVED_NAMES})


def renamed(value: Any, new_ids: Mapping[Name, str]) -> Any:
    """A part's value, naming tables, conditions, lists and questions by their new ids."""
    if isinstance(value, list):
        return [renamed(inner, new_ids) for inner in value]
    if not isinstance(value, dict):
        return value
    result = {key: renamed(inner, new_ids) for key, inner in value.items()}
    for key, section in (
        ("name", _NAMED_BY.get(str(value.get("do")))),
        ("detail", "lists"),
        ("condition", "conditions"),
    ):
        if section and isinstance(value.get(key), str):
            result[key] = new_ids.get((section, value[key]), value[key])
    if isinstance(value.get("one_of"), list):
        result["one_of"] = [new_ids.get(("conditions", name), name) for name in value["one_of"]]
    for key in GUARD_KEYS:
        if isinstance(value.get(key), list):
            result[key] = [_renamed_entry(entry, new_ids) for entry in value[key]]
    return result


def _renamed_entry(entry: str, new_ids: Mapping[Name, str]) -> str:
    if match := _CONDITION_FACT.fullmatch(entry):
        return match[1] + new_ids.get(("conditions", match[2]), match[2])
    return new_ids.get(("questions", entry), entry)


def reworded(old: Any, text: str, lang: str) -> str | dict[str, str]:
    """A translation is kept. A text that had none changes in both languages."""
    if not isinstance(old, dict):
        return text
    return old | {lang: text} if len(old) > 1 else dict.fromkeys(old, text)
