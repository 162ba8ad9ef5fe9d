"""What becomes of a table's triggers when it is removed, and when it comes back."""

from collections.abc import Sequence

from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.parts import read_part, triggers_of
from pifia_schemas.parts import Part


def orphans(pack: Pack, base: Pack | None, table_id: str) -> list[str]:
    """The triggers that no table would answer without this one."""
    return [trigger for trigger, heir in _first_owners(pack, base, table_id).items() if heir is None]


def suggested_heir(pack: Pack, table_id: str, triggers: Sequence[str]) -> str | None:
    """Another table for the same outcome, as that of ranged fumbles is for melee ones."""
    outcomes = {trigger.rpartition("-")[2] for trigger in triggers}
    alike = (name for trigger, name in pack.triggers.items() if {trigger.rpartition("-")[2]} == outcomes)
    return next((name for name in alike if name != table_id), None)


def default_heir(pack: Pack, base: Pack | None, table_id: str) -> str | None:
    """When nobody is asked. An inherited table comes first, as only those give the triggers back."""
    unanswered = orphans(pack, base, table_id)
    heirs = (suggested_heir(each, table_id, unanswered) for each in (base, pack) if each)
    return next((heir for heir in heirs if heir in pack.tables), None)


def handed_on(pack: Pack, base: Pack | None, table_id: str, heir: str | None) -> list[Part]:
    """Gives a table's triggers back to the tables that first had them, and the rest to `heir`."""
    claims: dict[str, list[str]] = {}
    for trigger, first_owner in _first_owners(pack, base, table_id).items():
        if taker := first_owner or heir:
            claims.setdefault(taker, triggers_of(pack, taker)).append(trigger)
    return [
        Part(path=["tables", taker], value=read_part(pack, ["tables", taker]).value | {"on": triggers})
        for taker, triggers in claims.items()
    ]


def handed_back(pack: Pack, base: Pack, table_id: str) -> Document:
    """The changes by which the inherited tables that stood in for a removed one give its triggers up."""
    returning, changes = triggers_of(base, table_id), Document()
    for name, table in pack.tables.items():
        if name in base.tables:
            borrowed = set(table.on).intersection(returning).difference(base.tables[name].on)
            kept = [trigger for trigger in table.on if trigger not in borrowed]
            if borrowed:
                changes[name] = {"on": ... if set(kept) == set(triggers_of(base, name)) else kept}
    return changes


def _first_owners(pack: Pack, base: Pack | None, table_id: str) -> dict[str, str | None]:
    """For each trigger that only this table answers, the inherited table that had it, if it is left."""
    rest = pack.model_copy(update={"tables": {k: v for k, v in pack.tables.items() if k != table_id}})
    inherited = base.triggers if base else {}
    return {
        trigger: inherited[trigger] if inherited.get(trigger) in rest.tables else None
        for trigger in triggers_of(pack, table_id)
        if not rest.candidates(trigger)
    }
