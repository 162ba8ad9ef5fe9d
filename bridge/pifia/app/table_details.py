"""A table for the Tables tab: its rows, its triggers, and what the odds' form has to ask for."""

from collections.abc import Iterator

from pifia_schemas.console import TableDetails
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack, names, places
from pifia_schemas.pack.guards import ROLES
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.text.views import table_view


def table_details(pack: Pack, table_id: str, lang: Lang) -> TableDetails:
    table = pack.table(table_id)
    reached = {name: pack.tables[name] for name in names.tables_reached(pack, [table_id])}
    excerpt = pack.model_copy(update={"tables": reached})
    references = list(dict.fromkeys(_references(excerpt)))
    other = next(role for role in ROLES if role != table.who)
    # `self` is whoever a step acts on, which may be either of the two.
    acts_on_other = any(step.who == other for place, step, _ in places.steps(excerpt) if place[0] == "tables")
    return TableDetails(
        **dict(table_view(pack, table_id, lang)),
        on=[trigger for trigger in TRIGGERS if table_id in pack.candidates(trigger)],
        guarded=table.is_guarded,
        attributes=_attributes(references, table.who, "self"),
        other_attributes=_attributes(references, other, "self" if acts_on_other else other),
        reads_natural="natural" in references,
    )


def _references(pack: Pack) -> Iterator[str]:
    """Those in its tables, counting a row's check as one."""
    yield from (f"self.{name}" for table in pack.tables.values() for name in table.checks)
    for place, formula, _ in places.formulas(pack):
        if place[0] == "tables":
            yield from formula.references


def _attributes(references: list[str], *holders: str) -> list[str]:
    parts = (reference.partition(".") for reference in references)
    found = (name for holder, _, name in parts if holder in holders and name not in ("hp", "max_hp"))
    return list(dict.fromkeys(found))
