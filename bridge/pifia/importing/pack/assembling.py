"""Laying imported tables out as a pack, with the steps of their twins in another pack, if they have any."""

import re
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field

from pifia.importing.notation.words import folded
from pifia.importing.pack.carrying import fit
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.matching import find_twins
from pifia.importing.pack.recognising import recognised
from pifia.importing.pack.rulings import rulings_for
from pifia.importing.pack.triggers import decide_uses
from pifia.importing.pack.vetting import vetted
from pifia_exporters.carrying import mechanics_of
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack, places
from pifia_schemas.pack.coverage import listed_ranges
from pifia_schemas.pack.loading import DEFAULT, Document
from pifia_schemas.pack.model import FORMAT
from pifia_schemas.pack.names import tables_reached
from pifia_schemas.pack.references import DEVICE_NAMES
from pifia_schemas.pack.tables import TRIGGERS, Table
from pifia_schemas.pack.values import range_text

_LONGEST_ID = 60
_FROM_THE_TWIN = {"roll", "add", "clamp", "who", "on", "any_of", "all_of", "unless"}


@dataclass(frozen=True)
class Imported:
    """The result of an import."""

    tables: dict[str, Document]
    """Each table as a pack's file has it, by its id."""
    paired: list[str]
    """The ids of those that took a twin's id and steps."""
    led_to: dict[str, Document] = field(default_factory=dict)
    """The model's other tables that those steps roll on, such as a hit location's."""
    needs: Document = field(default_factory=dict)
    """The piece of a pack that the tables brought with them: conditions, other tables and the like."""
    order: list[str] = field(default_factory=list)
    """The tables' ids, in the order in which they were read."""

    def pack(self, name: str, base: str | None = None) -> Document:
        """A pack with only these tables, but with its base's conditions and actions, for steps to use."""
        return {
            "format": FORMAT,
            "extends": base or DEFAULT,
            "keep_tables": False,
            "name": name,
            **self.needs,
            "tables": self.tables | self.led_to | self.needs.get("tables", {}),
        }


def assemble(
    tables: list[Finished],
    game: Pack,
    model: Pack | None,
    notices: list[Message],
    taken: Collection[str] = (),
    *,
    own_rulings: bool = False,
) -> Imported:
    """Gives each table its id, its triggers and its steps: its twin's in `model`, or else its own.

    They are to join `game`, so they keep clear of the ids of its tables, and of those that are `taken`. With
    `own_rulings`, the settings that they were made with overrule the game's.
    """
    tables = [recognised(t, model or game, notices) if t.carried.in_words else t for t in tables]
    tables = [vetted(table, notices) for table in tables]
    twins = find_twins(tables, model) if model else {}
    led_to = tables_needed(model, twins.values()) if model else {}
    used = {*taken, *game.tables, *twins.values(), *led_to}
    uses: list[Document] = [table.carried.use for table in tables] if model else decide_uses(tables, notices)
    claims = Counter(trigger for use in uses for trigger in set(use.get("on", ())))
    documents: dict[str, Document] = {}
    for index, (table, use) in enumerate(zip(tables, uses, strict=True)):
        if model and index in twins:
            documents[twins[index]] = _as_its_twin(table, model, twins[index], notices)
            continue
        if model:
            notices.append(Message("importing.unpaired", table=table.name, like=model.name))
        if any(claims[trigger] > 1 for trigger in use.get("on", ())):
            use = use | table.carried.when_shared
        # With a trigger's id, a table is rolled for it whatever its `on` says.
        unwanted = set(TRIGGERS).difference(use.get("on", ())) if use or not model else set()
        table_id = unused_id(table.table_id or table.name, used | unwanted)
        used.add(table_id)
        said = {key: value for key, value in use.items() if value}
        documents[table_id] = {
            "name": table.name,
            **table.rolling,
            **said,
            "rows": _rows(table, None, notices),
        }
    ids = list(documents)
    joined = game.model_copy(update={"tables": game.tables | _kept_of(model, [*twins.values(), *led_to])})
    fitted, needs = fit(dict(zip(ids, tables, strict=True)), documents, joined, notices, used)
    unpaired = [table for index, table in enumerate(tables) if index not in twins]
    if rulings := rulings_for(unpaired, game, notices, may_change=own_rulings):
        needs["settings"] = rulings
    if model:
        notices += [
            Message("importing.borrowed", table=model.tables[name].name, like=model.name) for name in led_to
        ]
        fitted = _guarded_in_order(fitted, model, twins.values())
    return Imported(fitted, list(twins.values()), led_to, needs, ids)


def _as_its_twin(table: Finished, model: Pack, twin_id: str, notices: list[Message]) -> Document:
    """The table's own words, with all else from its twin."""
    twin = model.tables[twin_id]
    notices.append(Message("importing.paired", table=table.name, twin=twin_id, twin_name=twin.name))
    if lacking := _rows_lacking(table, twin):
        notices.append(Message("importing.rows_lacking", table=table.name, rows=lacking))
    taken_over = twin.model_dump(include=_FROM_THE_TWIN, exclude_defaults=True)
    return {"name": table.name, **taken_over, "rows": _rows(table, twin, notices)}


def _kept_of(model: Pack | None, ids: list[str]) -> dict[str, Table]:
    return {name: model.tables[name] for name in ids} if model else {}


def tables_needed(pack: Pack, kept: Collection[str] = ()) -> dict[str, Document]:
    """The other tables that these ones, or the pack's conditions and actions, may roll on.

    They come without their triggers, since they are only there to be rolled by a step.
    """
    steps = [step for _, step, _ in places.steps(pack.excerpt())]
    return {
        name: pack.tables[name].model_dump(exclude={"on"}, exclude_defaults=True)
        for name in tables_reached(pack, kept, steps)
        if name not in kept
    }


def _guarded_in_order(
    documents: dict[str, Document], model: Pack, paired: Collection[str]
) -> dict[str, Document]:
    """The first guarded table that holds is the one rolled, so those keep the order that the model has."""
    guarded = [name for name, table in model.tables.items() if table.is_guarded and name in paired]
    in_order = iter(guarded)
    ids = [next(in_order) if name in guarded else name for name in documents]
    return {name: documents[name] for name in ids}


def _rows_lacking(table: Finished, twin: Table) -> str:
    """The twin's rows that only a modifier reaches, if the table has nothing in their place."""
    low, high = table.dice.bounds
    first, last = min(totals[0] for totals, _ in table.rows), max(totals[-1] for totals, _ in table.rows)
    beyond = [r for r in twin.ranges.values() if r[-1] < min(low, first) or r[0] > max(high, last)]
    return listed_ranges(beyond)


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
    # With the very same ranges, each row has one counterpart, even where they overlap.
    same_ranges = twin is not None and [totals for totals, _ in table.rows] == list(twin.ranges.values())
    counterparts = list(twin.rows.values()) if twin and same_ranges else []
    for index, (totals, row) in enumerate(table.rows):
        seen[totals] += 1
        key = range_text(totals, "-") + (f"_{seen[totals]}" if seen[totals] > 1 else "")
        rows[key] = {"name": row.name, "text": row.text} if row.name else {"text": row.text}
        if twin is None:
            rows[key] |= row.mechanics
        if twin is None or (seen[totals] > 1 and not counterparts):
            continue
        mechanics = mechanics_of(counterparts[index]) if counterparts else _mechanics(twin, totals)
        if mechanics is None:
            notices.append(Message("importing.row_unpaired", table=table.name, row=key))
        else:
            rows[key] |= mechanics
    for key, document in rows.items() if twin else ():
        # The twin may send a row on to another that this table lacks, or has merged into the row itself.
        if "see" in document and not _another_row_covers(table, document["see"]["row"], key):
            del document["see"]
    return rows


def _mechanics(twin: Table, totals: range) -> Document | None:
    """All but the wording of the twin's rows for these totals, if there are some and they agree."""
    found = [
        mechanics_of(twin.rows[key])
        for key, covered in twin.ranges.items()
        if covered.start < totals.stop and totals.start < covered.stop
    ]
    return found[0] if found and all(each == found[0] for each in found) else None


def _another_row_covers(table: Finished, total: int, own_key: str) -> bool:
    return any(total in totals and range_text(totals, "-") != own_key for totals, _ in table.rows)
