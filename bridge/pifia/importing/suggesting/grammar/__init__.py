"""The phrases that mean something, with a file for each family. Earlier rules have the first pick."""

from pifia.importing.suggesting.grammar import (
    changes,
    checks,
    creatures,
    damage,
    states,
    tables,
    time,
    weapons,
)
from pifia.importing.suggesting.grammar.rules import written
from pifia.importing.suggesting.names import Names
from pifia.importing.suggesting.terms import Term

_RULES = [
    *tables.rule,
    *creatures.rule,
    *time.rule,
    *checks.kind,
    *changes.rule,
    *checks.rule,
    *weapons.rule,
    *damage.rule,
    *states.rule,
]


def parsed(terms: list[Term], names: Names) -> list[Term]:
    """A sentence with each phrase that the grammar knows as one term."""
    line = written(terms)
    for rule in _RULES:
        joined = rule.apply(terms, line, names)
        if joined:
            terms, line = joined, written(joined)
    return terms
