"""Conditions that have a name."""

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import State
from pifia.importing.suggesting.terms import Term

rule = Rules()


@rule("degree state")
def _to_a_degree(run: Run) -> Term:
    """A condition has no degrees, so "so shaken that" is story."""
    return run.term(filler="")


@rule(
    "(count | a) more? level of state",
    "count (?! thrown) state level?",
    "state to? level number (of the condition)?",
)
def _levels(run: Run) -> Term | None:
    name = run["state"]
    if not run.has("level") and name not in run.names.with_a_value:
        return None
    return run.term(State(name, run.value("count") or "1"))


@rule("knock creature particle (?! of)", "clitic knock particle")
def _knocked(run: Run) -> Term:
    return run.clause(State(run["particle"]), whose=run["creature"])


@rule("inflict filler? (?= to creature | creature) to? creature", "clitic inflict")
def _inflicted(run: Run) -> Term:
    return run.clause(State(run["inflict"]), whose=run["creature"])


@rule("(?! state) enter state?")
def _entered(run: Run) -> Term:
    """In "falls to the ground unconscious" the last word is the point."""
    name = run.value("state") or run["enter"]
    return run.clause(State(name), falling="" if name == run.names.condition("prone") else None)


@rule("(the? condition of?)? state (count (?! cell | percent | unknown))? condition?")
def _state(run: Run) -> Term | None:
    """A pack may call a condition by the word for a kind of attack, as "Hechizo" is also any spell."""
    if run.has("case") and not run.has("condition"):
        return None
    return run.term(State(run["state"], run.value("count")), adjective="")


@rule("^ inflict (?= $ | lasting)")
def _named_by_its_verb(run: Run) -> Term:
    return run.term(State(run["inflict"]), adjective="")
