"""Laying imported tables out as a pack, and pairing them with a built-in one's."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass

from pifia.importing.finishing import Finished
from pifia.importing.ranges import folded
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import DEFAULT, Document
from pifia_schemas.pack.model import FORMAT
from pifia_schemas.pack.references import DEVICE_NAMES
from pifia_schemas.pack.tables import TRIGGERS, Table
from pifia_schemas.pack.values import range_text

# A "critical failure" is a fumble, so fumbles are tried first.
_OUTCOMES = {"fumble": r"fumble|pifia|fallo|fail|\bmiss(es)?\b|mishap", "critical": r"crit"}
_ATTACKS = {
    "melee": r"melee|mele\b|cuerpo a cuerpo|close combat",
    "ranged": r"range|missile|\bbows?\b|\barcos?\b|proyectil|distancia|disparo",
}


@dataclass(frozen=True)
class Imported:
    tables: dict[str, Document]
    paired: list[str]

    def pack(self, name: str, base: str | None = None) -> Document:
        """It has only these tables, but its base's conditions and actions, for steps to use."""
        return {
            "format": FORMAT,
            "extends": base or DEFAULT,
            "keep_tables": False,
            "name": name,
            "tables": self.tables,
        }


def assemble(tables: list[Finished], model: Pack | None, notices: list[Message]) -> Imported:
    pairs = _pair(tables, model) if model else {}
    documents: dict[str, Document] = {}
    taken = {*pairs.values()}
    claims = Counter(
        trigger for index, t in enumerate(tables) if index not in pairs for trigger in _triggers(t)
    )
    for index, table in enumerate(tables):
        twin = model.tables[pairs[index]] if model and index in pairs else None
        table_id = pairs.get(index) or unused_id(table.table_id or table.name, taken)
        taken.add(table_id)
        document: Document = {"name": table.name, "roll": table.dice.text}
        if twin:
            document |= twin.model_dump(include={"who", "on"}, exclude_defaults=True)
            notices.append(Message("importing.paired", table=table.name, twin=table_id, twin_name=twin.name))
        elif model:
            notices.append(Message("importing.unpaired", table=table.name, like=model.name))
        elif (on := _triggers(table)) and all(claims[trigger] == 1 for trigger in on):
            document |= {"on": on, "who": "target" if on[0].endswith("critical") else "attacker"}
            notices += [
                Message("importing.used_for", table=table.name, attack=Message(f"web.{t.replace('-', '_')}"))
                for t in on
            ]
        documents[table_id] = document | {"rows": _rows(table, twin, notices)}
    return Imported(documents, list(pairs.values()))


def unused_id(name: str, taken: Collection[str]) -> str:
    stem = "-".join(re.findall("[a-z0-9]+", folded(name)))[:60].strip("-") or "table"
    table_id, count = stem, 1
    while table_id in taken or table_id in DEVICE_NAMES:
        count += 1
        table_id = f"{stem}-{count}"
    return table_id


def _triggers(table: Finished) -> list[str]:
    """The attacks that its title says it is for."""
    title = folded(table.table_id if table.table_id in TRIGGERS else table.name)
    outcomes = [outcome for outcome, words in _OUTCOMES.items() if re.search(words, title)]
    attacks = [attack for attack, words in _ATTACKS.items() if re.search(words, title)]
    return [f"{attack}-{outcome}" for outcome in outcomes[:1] for attack in attacks or _ATTACKS]


def _pair(tables: list[Finished], model: Pack) -> dict[int, str]:
    """By title where that leaves one choice, and the rest in order if as many are left on each side."""
    pairs: dict[int, str] = {}
    for index, table in enumerate(tables):
        meant = {model.triggers.get(trigger) for trigger in _triggers(table)}
        twin = table.table_id if table.table_id in model.tables else meant.pop() if len(meant) == 1 else None
        if twin and twin not in pairs.values() and model.tables[twin].roll == table.dice.text:
            pairs[index] = twin
    left = [index for index in range(len(tables)) if index not in pairs]
    free = [table_id for table_id in model.tables if table_id not in pairs.values()]
    for index, twin in zip(left, free, strict=True) if len(left) == len(free) else []:
        meant = {model.triggers.get(trigger) for trigger in _triggers(tables[index])}
        if model.tables[twin].roll == tables[index].dice.text and (not meant or twin in meant):
            pairs[index] = twin
    return pairs


def _rows(table: Finished, twin: Table | None, notices: list[Message]) -> dict[str, Document]:
    rows: dict[str, Document] = {}
    seen: Counter[range] = Counter()
    for totals, row in table.rows:
        seen[totals] += 1
        key = range_text(totals, "-") + (f"_{seen[totals]}" if seen[totals] > 1 else "")
        rows[key] = {"name": row.name, "text": row.text} if row.name else {"text": row.text}
        if twin is None or seen[totals] > 1:
            continue
        keys = [
            k
            for k, covered in twin.ranges.items()
            if covered.start < totals.stop and totals.start < covered.stop
        ]
        mechanics = [twin.rows[k].model_dump(exclude={"name", "text"}, exclude_defaults=True) for k in keys]
        if mechanics and all(each == mechanics[0] for each in mechanics):
            rows[key] |= mechanics[0]
        else:
            notices.append(Message("importing.row_unpaired", table=table.name, row=key))
    for key, document in rows.items():
        if "see" in document and not any(
            document["see"]["row"] in t and range_text(t, "-") != key for t, _ in table.rows
        ):
            del document["see"]
    return rows
