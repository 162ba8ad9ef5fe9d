"""Rolling on a table, and going to another row."""

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import Reroll, See
from pifia.importing.suggesting.terms import Term

rule = Rules()

_ROLLS = "roll (a? (thrown | check))? again? times? (again | more)? to"


@rule(
    f"{_ROLLS} the? table of? the? title", f"{_ROLLS} the? title table?", f"{_ROLLS} the? this table again?"
)
def _roll_on(run: Run) -> Term:
    titles = run.values("title")
    return run.term(Reroll(titles[-1] if titles else None, int(run.value("times") or 1)), verb="", order="")


@rule("(?=undergo | cause) any a title (?= $ | comma | and | open)")
def _suffer_one(run: Run) -> Term | None:
    """To suffer "a lingering injury" is to roll on that table, but to score "a critical" is not."""
    if run.terms[-1].has("critical", "state"):
        return None
    return run.clause(Reroll(run.terms[-1].tags["title"]), done="" if run.has("cause") else None)


@rule("see the? number (?= $ | close | comma)")
def _see(run: Run) -> Term:
    return run.term(See(int(run["number"])), verb="", order="")
