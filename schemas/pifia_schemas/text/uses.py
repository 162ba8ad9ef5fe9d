"""When each table comes into play: by an attack, from another's step, only by name, or no longer."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from typing import NamedTuple

from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack, names, places
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.phrases import listed
from pifia_schemas.trying import Standing

_MOST_ROWS_NAMED = 6


class Use(NamedTuple):
    state: Standing
    text: str


def table_uses(pack: Pack, lang: Lang, base: Pack | None = None) -> dict[str, Use]:
    """`base`, the pack that it extends, tells a table whose attacks were taken from one that had none."""
    live, rivals = _in_play(pack), {name: _rivals(pack, base, name) for name in pack.tables}
    had_a_use = {name for name in pack.tables if rivals[name]} | (_in_play(base) if base else set())
    replaced = set(names.tables_reached(pack, had_a_use)) - live
    # What the GM rolls by name may lead to a table that nothing else does any more.
    replaced -= set(names.tables_reached(pack, pack.tables.keys() - live - replaced))
    callers = _callers(pack, lang, replaced)
    uses = {}
    for name in pack.tables:
        if name in replaced:
            others = [pack.tables[rival].name.say(lang) for rival in rivals[name]]
            text = say(lang, "reference.use_replaced", tables=listed(lang, others)) if others else ""
            uses[name] = Use("replaced", text or say(lang, "reference.use_no_longer"))
            continue
        sentences = list(_for_attacks(pack, name, lang))
        if callers[name]:
            sentences.append(say(lang, "reference.use_from", places=listed(lang, callers[name])))
        if name not in live and not sentences:
            sentences.append(say(lang, "reference.use_by_name"))
        uses[name] = Use("in_use" if name in live else "by_name", " ".join(sentences))
    return uses


def _in_play(pack: Pack) -> set[str]:
    """The tables that an attack, a fall, a condition or an action can lead to."""
    chosen = [name for trigger in TRIGGERS for name in pack.candidates(trigger)]
    steps = [step for place, step, _ in places.steps(pack) if place[0] != "tables"]
    return set(names.tables_reached(pack, chosen, steps))


def _rivals(pack: Pack, base: Pack | None, name: str) -> list[str]:
    """The tables that are rolled for what this one claims, or once had."""
    claimed = [
        trigger
        for trigger in TRIGGERS
        if trigger == name or trigger in pack.tables[name].on or (base and name in base.candidates(trigger))
    ]
    return list(dict.fromkeys(pack.triggers[trigger] for trigger in claimed if trigger in pack.triggers))


def _for_attacks(pack: Pack, name: str, lang: Lang) -> Iterator[str]:
    """Its own guard, and being rolled at 0 HP, are among its `table_rules`."""
    by_rivals: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for trigger in TRIGGERS:
        candidates = pack.candidates(trigger)
        if name in candidates:
            by_rivals[tuple(candidates[: candidates.index(name)])].append(trigger)
    for earlier, triggers in by_rivals.items():
        what = listed(lang, [say(lang, f"reference.for_{trigger.replace('-', '_')}") for trigger in triggers])
        if earlier:
            tables = listed(lang, [pack.tables[rival].name.say(lang) for rival in earlier], "or")
            yield say(lang, "reference.use_for_unless", what=what, tables=tables)
        elif triggers != ["down"] or "down" not in pack.tables[name].on:
            yield say(lang, "reference.use_for", what=what)


def _callers(pack: Pack, lang: Lang, replaced: Collection[str]) -> dict[str, list[str]]:
    """For each table, the other tables with their rows, and the conditions and actions, that roll it."""
    found: dict[tuple[str, str], dict[str, None]] = defaultdict(dict)
    for place, step, _ in places.steps(pack):
        section, owner = place[0], str(place[1])
        for called in (name for _, kind, name in step.names() if kind == "table"):
            if section != "tables":
                named = pack.conditions[owner] if section == "conditions" else pack.actions[owner]
                found.setdefault((called, named.name.say(lang)), {})
            elif owner != called and owner not in replaced:
                table = pack.tables[owner]
                found[called, table.name.say(lang)][range_text(table.ranges[str(place[3])])] = None
    callers = defaultdict(list)
    for (called, caller), rows in found.items():
        callers[called].append(
            f"{caller} ({', '.join(rows)})" if 0 < len(rows) <= _MOST_ROWS_NAMED else caller
        )
    return callers
