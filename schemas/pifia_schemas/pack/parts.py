"""Reading any part of a pack by its path, and working out the pack with other parts in their place."""

import json
from collections.abc import Iterable, Sequence
from hashlib import sha256
from typing import Any

from pifia_schemas.base import Model
from pifia_schemas.lang import Message
from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.loading import GUARD_KEYS, Document, check
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.parts import ABSENT, Part


def document_of(pack: Pack) -> Document:
    """The whole pack as its author would write it: with no defaults, and each text once if it can be."""
    document: Document = _tidied(pack.model_dump(exclude_defaults=True))
    for table_id, table in pack.tables.items():
        if "who" in table.model_fields_set:  # Saying the default is how a pack shows that it means it.
            written = document["tables"][table_id]
            written["who"] = table.who
            written["rows"] = written.pop("rows")
    return document


def read_part(pack: Pack, path: Sequence[str]) -> Part:
    """A table is read without its rows, which are parts of their own."""
    value = _table_keys(pack, path[1]) if _is_table(path) else _value_at(pack, path)
    digest = sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()[:16]
    return Part(path=list(path), value=value, version=ABSENT if value is None else digest)


def with_parts(pack: Pack, parts: Iterable[Part]) -> Pack:
    """Each value replaces its part whole, and None removes it. Raises `PackError` if that is no pack."""
    document = document_of(pack)
    for part in parts:
        value = _tidied(part.value)
        if _is_table(part.path) and isinstance(value, dict):
            _put_table(document, pack, part.path[1], value)
        else:
            _put(document, pack, part.path, value)
    return check(document, pack.name.say("en"))


def triggers_of(pack: Pack, table_id: str) -> list[str]:
    """What may really roll it, which its id and the other tables have a say in."""
    return [trigger for trigger in TRIGGERS if table_id in pack.candidates(trigger)]


def _is_table(path: Sequence[str]) -> bool:
    return len(path) == 2 and path[0] == "tables"


def _value_at(pack: Pack, path: Sequence[str]) -> Any:
    """It goes as far as it can before writing anything out, as a large pack is slow to write out whole."""
    found: Any = pack
    rest = list(path)
    while rest and isinstance(inner := _inside(found, rest[0]), Model | dict):
        found, rest = inner, rest[1:]
    if rest and isinstance(found, dict):
        found = {rest[0]: found.get(rest[0])}
    elif rest:
        found = found.model_dump(exclude={"tables", "rows"}, exclude_defaults=True)
    value = _tidied(_written(found))
    for key in rest:
        value = value.get(key) if isinstance(value, dict) else None
    return value


def _inside(holder: Model | Document, key: str) -> Any:
    if isinstance(holder, dict):
        return holder.get(key)
    return getattr(holder, key) if key in type(holder).model_fields else None


def _written(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _written(inner) for key, inner in value.items()}
    return value.model_dump(exclude_defaults=True) if isinstance(value, Model) else value


def _table_keys(pack: Pack, table_id: str) -> Document | None:
    table = pack.tables.get(table_id)
    if table is None:
        return None
    keys: Document = _tidied(table.model_dump(exclude={"rows", "on", "who"}, exclude_defaults=True))
    triggers = triggers_of(pack, table_id)
    if triggers:
        keys["on"] = triggers
    if table.who != (implied_subject(triggers) or "attacker"):
        keys["who"] = table.who
    return keys


def implied_subject(triggers: Sequence[object]) -> Role | None:
    """A fumble befalls the attacker, and anything else the target. With both, or neither, nothing follows."""
    subjects: set[Role] = {"attacker" if str(each).endswith("fumble") else "target" for each in triggers}
    return subjects.pop() if len(subjects) == 1 else None


def _put_table(document: Document, pack: Pack, table_id: str, value: Document) -> None:
    tables = document.setdefault("tables", {})
    old, had = tables.get(table_id, {}), triggers_of(pack, table_id)
    rows = value.pop("rows", old.get("rows"))
    triggers = value.get("on", [])
    if isinstance(triggers, list):
        who = value.pop("who", None) or implied_subject(triggers) or old.get("who", "attacker")
        strikes = not all(str(trigger).endswith("fumble") for trigger in triggers)
        if who != "attacker" or "who" in old or (strikes and triggers != had):
            value["who"] = who
        if table_id in had and table_id not in triggers:
            problem = Message("errors.namesake_keeps_trigger")
            raise PackError(pack.name.say("en"), [(("tables", table_id, "on"), problem)])
        if triggers == had:  # Nothing has changed, so it goes on saying so in its own way.
            value["on"] = old.get("on", [])
    tables[table_id] = value if rows is None else value | {"rows": rows}
    if isinstance(triggers, list) and not _is_guarded(value):
        _take_triggers(tables, table_id, triggers)


def _take_triggers(tables: Document, table_id: str, triggers: list[object]) -> None:
    """The last table to claim a trigger has it. Earlier ones keep their claim, for when this one goes."""
    ids = list(tables)
    rivals = ids if table_id in triggers else ids[ids.index(table_id) + 1 :]
    for table in (tables[other] for other in rivals if other != table_id):
        if isinstance(table, dict) and isinstance(table.get("on"), list) and not _is_guarded(table):
            table["on"] = [trigger for trigger in table["on"] if trigger not in triggers]


def _is_guarded(table: Document) -> bool:
    return any(table.get(key) for key in GUARD_KEYS)


def _put(document: Document, pack: Pack, path: Sequence[str], value: Any) -> None:
    section = document
    for depth, key in enumerate(path[:-1]):
        if value is None and key not in section:
            return
        section = section.setdefault(key, {})
        if not isinstance(section, dict):
            raise PackError(pack.name.say("en"), [(tuple(path[: depth + 1]), Message("errors.no_parts"))])
    if value is None:
        section.pop(path[-1], None)
    else:
        section[path[-1]] = value


def _tidied(value: Any) -> Any:
    """A copy with no nulls, which TOML lacks, and with a step's verb first and its guards last."""
    if isinstance(value, list):
        return [_tidied(inner) for inner in value if inner is not None]
    if not isinstance(value, dict):
        return value
    if value.keys() == {"es", "en"} and isinstance(value["es"], str) and value["es"] == value["en"]:
        return value["es"]
    keys = sorted(value, key=lambda key: (key != "do", key in GUARD_KEYS)) if "do" in value else value
    return {key: _tidied(value[key]) for key in keys if value[key] is not None}
