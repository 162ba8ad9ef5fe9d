"""Laying imported tables out as a pack, with the steps of their twins in another pack, if they have any."""

import re
from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from pifia.importing.notation.words import folded
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.matching import find_twins, triggers_of
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import DEFAULT, Document
from pifia_schemas.pack.model import FORMAT
from pifia_schemas.pack.names import tables_reached
from pifia_schemas.pack.references import DEVICE_NAMES
from pifia_schemas.pack.tables import Table
from pifia_schemas.pack.values import range_text

_LONGEST_ID = 60


@dataclass(frozen=True)
class Imported:
    """The result of an import."""

    tables: dict[str, Document]
    """Each table as a pack's file has it, by its id."""
    paired: list[str]
    """The ids of those that took a twin's id and steps."""
    led_to: dict[str, Document]
    """The model's other tables that those steps roll on, such as a hit location's."""

    def pack(self, name: str, base: str | None = None) -> Document:
        """A pack with only these tables, but with its base's conditions and actions, for steps to use."""
        return {
            "format": FORMAT,
            "extends": base or DEFAULT,
            "keep_tables": False,
            "name": name,
            "tables": self.tables | self.led_to,
        }


def assemble(tables: list[Finished], model: Pack | None, notices: list[Message]) -> Imported:
    """Gives each table its id and its triggers: its twin's in `model`, or with no model, its title's."""
    twins = find_twins(tables, model) if model else {}
    documents: dict[str, Document] = {}
    taken = set(twins.values())
    claims = Counter(trigger for table in tables for trigger in triggers_of(table))
    for index, table in enumerate(tables):
        twin = model.tables[twins[index]] if model and index in twins else None
        table_id = twins.get(index) or unused_id(table.table_id or table.name, taken)
        taken.add(table_id)
        document: Document = {"name": table.name, "roll": table.dice.text}
        if twin:
            document |= twin.model_dump(include={"who", "on"}, exclude_defaults=True)
            notices.append(Message("importing.paired", table=table.name, twin=table_id, twin_name=twin.name))
        elif model:
            notices.append(Message("importing.unpaired", table=table.name, like=model.name))
        else:
            document |= _use_by_title(table, claims, notices)
        documents[table_id] = document | {"rows": _rows(table, twin, notices)}
    return Imported(documents, list(twins.values()), _led_to(model, twins.values(), taken) if model else {})


def _led_to(model: Pack, twins: Iterable[str], imported: Collection[str]) -> dict[str, Document]:
    others = [table_id for table_id in tables_reached(model, twins) if table_id not in imported]
    return {name: model.tables[name].model_dump(exclude_defaults=True, exclude={"on"}) for name in others}


def _use_by_title(table: Finished, claims: Counter[str], notices: list[Message]) -> Document:
    """The table's `on` and `who`, if its title names attacks that no other table's title claims."""
    triggers = triggers_of(table)
    if not triggers or any(claims[trigger] > 1 for trigger in triggers):
        return {}
    for trigger in triggers:
        attack = Message(f"web.{trigger.replace('-', '_')}")
        notices.append(Message("importing.used_for", table=table.name, attack=attack))
    # A critical befalls whoever was hit, and a fumble whoever attacked.
    return {"on": triggers, "who": "target" if triggers[0].endswith("critical") else "attacker"}


def unused_id(name: str, taken: Collection[str]) -> str:
    """An id made from `name`, numbered if it is taken or if Windows would refuse it as a file's name."""
    stem = "-".join(re.findall("[a-z0-9]+", folded(name)))[:_LONGEST_ID].strip("-") or "table"
    table_id, count = stem, 1
    while table_id in taken or table_id in DEVICE_NAMES:
        count += 1
        table_id = f"{stem}-{count}"
    return table_id


def _rows(table: Finished, twin: Table | None, notices: list[Message]) -> dict[str, Document]:
    """The rows by their keys. A range that comes again gets a suffix, and only its first row gets steps."""
    rows: dict[str, Document] = {}
    seen: Counter[range] = Counter()
    for totals, row in table.rows:
        seen[totals] += 1
        key = range_text(totals, "-") + (f"_{seen[totals]}" if seen[totals] > 1 else "")
        rows[key] = {"name": row.name, "text": row.text} if row.name else {"text": row.text}
        if twin is None or seen[totals] > 1:
            continue
        mechanics = _mechanics(twin, totals)
        if mechanics is None:
            notices.append(Message("importing.row_unpaired", table=table.name, row=key))
        else:
            rows[key] |= mechanics
    for key, document in rows.items():
        # The twin may send a row on to another that this table lacks, or has merged into the row itself.
        if "see" in document and not _another_row_covers(table, document["see"]["row"], key):
            del document["see"]
    return rows


def _mechanics(twin: Table, totals: range) -> Document | None:
    """All but the wording of the twin's rows for these totals, if there are some and they agree."""
    found = [
        twin.rows[key].model_dump(exclude={"name", "text"}, exclude_defaults=True)
        for key, covered in twin.ranges.items()
        if covered.start < totals.stop and totals.start < covered.stop
    ]
    return found[0] if found and all(each == found[0] for each in found) else None


def _another_row_covers(table: Finished, total: int, own_key: str) -> bool:
    return any(total in totals and range_text(totals, "-") != own_key for totals, _ in table.rows)
