"""What a task reads and changes.

Whatever is certain happens at once, even while an earlier step waits for an answer. That is only right where
the order makes no difference: damage can land before a stun that waits, but not before a step that waits to
halve the hit points. So a later task is held back if either it or a waiting one changes what the other reads.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pifia.rules.instances import Instance
from pifia.rules.running.guards import row_check_rolls
from pifia.rules.running.rolls import guard_rolls, roll_key, step_rolls
from pifia.rules.running.view import View
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.guards import Guarded, OpenFact, read_entry
from pifia_schemas.pack.verbs.base import Rolled, Verb

Thing = tuple[str | None, str]
"""Whose, and what, as `Touches` names it. None is anybody's, as when the victim is not yet known."""

ANYTHING: Thing = (None, "*")
_NOBODYS = ("damage", "tables")


class Footprint(NamedTuple):
    reads: frozenset[Thing] = frozenset()
    changes: frozenset[Thing] = frozenset()

    def joined(self, *others: "Footprint") -> "Footprint":
        return Footprint(
            self.reads.union(*(o.reads for o in others)), self.changes.union(*(o.changes for o in others))
        )

    def conflicts_with(self, other: "Footprint") -> bool:
        return _overlap(self.reads, other.changes) or _overlap(self.changes, other.reads)


EVERYTHING = Footprint(frozenset([ANYTHING]), frozenset([ANYTHING]))


def _overlap(some: frozenset[Thing], others: frozenset[Thing]) -> bool:
    if ANYTHING in some or ANYTHING in others:
        return bool(some and others)
    return any(
        what == other and (whose == theirs or None in (whose, theirs))
        for whose, what in some
        for theirs, other in others
    )


def subject_of(view: View, who: str | None, usual: str | None) -> str | None:
    """Without asking anything."""
    if who in ("nearest_ally", "behind_target"):
        victim = view.progress.facts.get(view.victim_key(who))
        return victim if isinstance(victim, str) else None
    return view.frame.attacker if who == "attacker" else view.frame.target if who else usual


def of_formulas(
    view: View, place: str, who: str | None, subject: str | None, rolls: Iterable[tuple[str, Rolled]]
) -> Footprint:
    """Nothing changes a shared roll, `@total` or `@margin`, but the odds need to know what reads them."""
    reads = set[Thing]()
    for slot, rolled in rolls:
        if rolled.shared:
            reads.add((None, f"shared.{roll_key(view.frame.scope, place, slot, rolled, who)}"))
        for name in formula(rolled.formula).references:
            reads.update(_referred_to(view, name, subject))
    return Footprint(frozenset(reads))


def _referred_to(view: View, name: str, subject: str | None) -> Iterator[Thing]:
    holder, _, attribute = name.partition(".")
    if holder in ("self", "attacker", "target"):
        whose = subject_of(view, None if holder == "self" else holder, subject)
        yield whose, f"attribute.{attribute}"
        if attribute == "hp":
            yield whose, "hp"
    elif name == "value":
        instance = view.draft.instance(view.frame.instance or "")
        if instance:
            yield instance.token, f"condition.{instance.condition}"
    else:
        yield None, name


def of_guard(view: View, place: str, guard: Guarded, who: str | None, subject: str | None) -> Footprint:
    reads, rolls = set[Thing](), list(guard_rolls(view.pack, guard))
    for _, _, entry in guard.entries():
        fact = read_entry(entry)
        if isinstance(fact, OpenFact) and fact.kind == "condition":
            whose = subject_of(view, None if fact.holder == "self" else fact.holder, subject)
            reads.add((whose, f"condition.{fact.name}"))
        elif fact == "dies":
            reads.add((subject, "dies"))
        elif fact == "check_failed" and view.frame.check:
            # Of what steps do to its attribute, a row's check counts only modifiers.
            reads |= {(subject, f"modifier.{view.frame.check.attribute}"), (None, "row check")}
            rolls += row_check_rolls(view.pack, view.frame.check)
    return of_formulas(view, place, who, subject, rolls).joined(Footprint(frozenset(reads)))


def of_condition(token: str | None, name: str, rule: Condition) -> Footprint:
    """Of putting it on or taking it off."""
    things = [
        f"condition.{name}",
        *(f"{kind}.{name}" for name in rule.modifiers for kind in ("attribute", "modifier")),
    ]
    things += [f"roll.{roll}" for roll in (*rule.advantage, *rule.disadvantage)]
    # Instances that run side by side come out the same in either order.
    reads = [] if rule.stacks is True else [(token, f"condition.{name}")]
    return Footprint(frozenset(reads), frozenset((token, thing) for thing in things))


def of_ending(instance: Instance) -> Footprint:
    ending = of_condition(instance.token, instance.condition, instance.rule)
    return ending.joined(Footprint(frozenset([(instance.token, f"condition.{instance.condition}")])))


def of_step(view: View, place: str, step: Verb, usual: str | None) -> Footprint:
    """Of the step itself, without what it leads to."""
    pack, subject = view.pack, subject_of(view, step.who, usual)
    touches = step.touches(pack.settings)
    own = (frozenset((None if what in _NOBODYS else subject, what) for what in things) for things in touches)
    parts = [
        of_guard(view, place, step, step.who, subject),
        of_formulas(view, place, step.who, subject, step_rolls(pack, step)),
    ]
    for _, kind, name in step.names():
        if kind == "condition" and name in pack.conditions:
            parts.append(of_condition(subject, name, pack.conditions[name]))
        elif kind == "table" and name in pack.tables:
            table = pack.tables[name]
            references = (*table.formula.references, *formula(table.add).references)
            parts += (Footprint(frozenset(_referred_to(view, each, subject))) for each in references)
    return Footprint(*own).joined(*parts, *map(of_ending, _used_up_by(view, step, subject)))


def of_steps(view: View, place: str, steps: Sequence[Verb], usual: str | None) -> Footprint:
    """Of steps that have yet to run, with all that they may lead to."""
    parts = (with_sequels(view, f"{place}/{index}", step, usual) for index, step in enumerate(steps))
    return Footprint().joined(*parts)


def with_sequels(view: View, place: str, step: Verb, usual: str | None) -> Footprint:
    subject = subject_of(view, step.who, usual)
    if _leads_to_unknown_steps(view, step, subject):
        return of_step(view, place, step, usual).joined(EVERYTHING)
    nested = (of_steps(view, f"{place}/{key}", branch, subject) for key, branch in step.branches().items())
    return of_step(view, place, step, usual).joined(*nested)


def _leads_to_unknown_steps(view: View, step: Verb, subject: str | None) -> bool:
    """A table's rows, or the steps of a condition that runs out or starts acting within this same case."""
    names = list(step.names())
    soon = view.case.kind == "turn" or any(key == "until" for key, _, _ in names)
    for _, kind, name in names:
        rule = view.pack.conditions.get(name) if kind == "condition" and step.puts_on and soon else None
        if kind == "table" or (rule and (rule.hooks() or rule.recovery)):
            return True
    return any(instance.rule.on_expire for instance in _used_up_by(view, step, subject))


def _used_up_by(view: View, step: Verb, subject: str | None) -> list[Instance]:
    rolls = [] if step.puts_on else [name for _, kind, name in step.names() if kind == "roll"]
    bearers = [subject] if subject else view.case.tokens
    borne = [i for token in bearers for i in view.draft.affecting_rolls(token)] if rolls else []
    return [instance for instance in borne if any(dose.until in rolls for dose in instance.doses)]


def reads_the_hit(pack: Pack, step: Verb) -> bool:
    rolls = (formula(rolled.formula) for _, rolled in step_rolls(pack, step))
    return "damage" in step.touches(pack.settings).reads or any("damage" in roll.references for roll in rolls)
