"""The names that a pack uses without defining them, and the tables that its steps lead to."""

from collections.abc import Iterable, Iterator, Sequence

from pifia_schemas.formulas.parsing import HOLDERS
from pifia_schemas.pack import places
from pifia_schemas.pack.actions import ContestAction, SprintAction
from pifia_schemas.pack.guards import OpenFact, read_entry
from pifia_schemas.pack.model import Pack
from pifia_schemas.pack.verbs.base import Verb, with_nested
from pifia_schemas.pack.verbs.condition import Inflict


def named_by_steps(pack: Pack, kind: str) -> list[str]:
    return _once(
        name for _, step, _ in places.steps(pack) for _, its_kind, name in step.names() if its_kind == kind
    )


def attributes(pack: Pack) -> list[str]:
    """All that a token's sheet may be asked for, or have changed."""
    names = [a.attribute for a in pack.actions.values() if isinstance(a, SprintAction | ContestAction)]
    names += [name for table in pack.tables.values() for name in table.checks]
    names += named_by_steps(pack, "attribute")
    names += filter(
        None, [pack.board.support.attribute if pack.board.support else None, pack.board.attribute]
    )
    for _, formula, _ in places.formulas(pack):
        references = (reference.partition(".") for reference in formula.references)
        names += [
            name for holder, _, name in references if holder in HOLDERS and name not in ("hp", "max_hp")
        ]
    names += [name for c in pack.conditions.values() for name in c.modifiers if name not in ("hp", "max_hp")]
    return _once([*names, *pack.settings.attributes])


def roll_kinds(pack: Pack) -> list[str]:
    """What a check, an `until` or an advantage names."""
    own = [roll for c in pack.conditions.values() for roll in (*c.advantage, *c.disadvantage)]
    return _once([*named_by_steps(pack, "roll"), *own])


def with_a_value(pack: Pack) -> set[str]:
    """The conditions that read their own value, or that a step gives one."""
    reading = {str(place[1]) for place, formula, _ in places.formulas(pack) if "value" in formula.references}
    return reading | {
        step.name for _, step, _ in places.steps(pack) if isinstance(step, Inflict) and step.value
    }


def damage_types(pack: Pack) -> list[str]:
    """What a weapon's type may be, as far as this pack cares."""
    return _once([*pack.settings.damage_types, *of_weapons(pack, "type")])


def of_weapons(pack: Pack, kind: str) -> list[str]:
    """The types, or the tags, that guards test a weapon for."""
    facts = (read_entry(entry) for _, entry, _ in places.entries(pack))
    return _once(
        f.name.casefold() for f in facts if isinstance(f, OpenFact) and (f.holder, f.kind) == ("weapon", kind)
    )


def tables_reached(pack: Pack, tables: Iterable[str], steps: Iterable[Verb] = ()) -> list[str]:
    """These tables, and all that they or these steps may lead to."""
    found = _once(name for name in (*tables, *_tables_named(list(steps))) if name in pack.tables)
    for table_id in found:
        own = [step for row in pack.tables[table_id].rows.values() for step in row.steps]
        found += [name for name in _once(_tables_named(own)) if name not in found]
    return found


def with_only_tables_for(
    pack: Pack, whole: list[str], rows: dict[str, list[str]], steps: Sequence[Verb]
) -> Pack:
    """The pack, with only these tables, these rows of others, and the tables that any of it may lead to."""
    kept_rows = {name: {key: pack.tables[name].rows[key] for key in keys} for name, keys in rows.items()}
    leading = [*steps, *(step for kept in kept_rows.values() for row in kept.values() for step in row.steps)]
    leading += [step for rule in pack.conditions.values() for hook in rule.hooks().values() for step in hook]
    reached = set(tables_reached(pack, whole, leading))
    tables = {
        name: table if name in reached or not kept_rows[name] else table.with_rows(kept_rows[name])
        for name, table in pack.tables.items()
        if name in reached or name in kept_rows
    }
    return pack.model_copy(update={"tables": tables})


def _tables_named(steps: Sequence[Verb]) -> Iterator[str]:
    return (name for step in with_nested(steps) for _, kind, name in step.names() if kind == "table")


def _once(names: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(names))
