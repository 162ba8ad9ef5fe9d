"""How long something lasts, and how often it comes."""

from math import ceil

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import Lasting, State
from pifia.importing.suggesting.terms import Term
from pifia_schemas.pack.amounts import SECONDS_IN

rule = Rules()

_OF_WHOM = "(of creature)?"
_SECONDS_IN_A_ROUND = 6


def _whose(run: Run) -> str | None:
    return run.value("owner") or run.value("creature")


@rule(
    f"(with | to) the? (start | end) of (per owner? unit | owner unit) {_OF_WHOM}",
    "(for | to)? (per | slash) owner? next? unit",
)
def _each_turn(run: Run) -> Term | None:
    if run["unit"] != "turn" or (run.has("for") and run.has("next") and not run.has("every")):
        return None
    return run.term(each_turn="on_turn_end" if run.has("end") else "on_turn_start")


@rule(
    f"(until | to (?= the? end of owner? next)) after? (the? (start | end) of?)?"
    f" (the | owner)? next? unit next? {_OF_WHOM}"
)
def _until_a_turn(run: Run) -> Term | None:
    """The end of the turn in progress is no ending that a pack has, so it puts its clause in doubt."""
    if run["unit"] != "turn":
        return None
    if run.has("end") and not run.has("next") and _whose(run) in (None, "you"):
        return run.term(later="")
    keys = {"turns": 1} if run.has("end", "after") else {"turns": 1, "ends": "turn_start"}
    return run.term(Lasting(keys, _whose(run)))


@rule("(with | to) the? (start | end) of (the | owner)? next? unit", "after (count | a) unit")
def _later(run: Run) -> Term:
    return run.term(later="")


@rule("spend (count | a) unit to_stand")
def _time_to_stand(run: Run) -> Term:
    """Whoever takes a turn to stand up is prone for that turn."""
    return run.clause(State(run.names.condition("prone")), turns=run.value("count") or "1")


@rule("spend (count | a) unit (?= to)")
def _time_spent(run: Run) -> Term:
    return run.term(Lasting(_length(run)), of_the_last="")


@rule(
    "lose (owner | the | a | count)? next? unit next? (?! unknown)",
)
def _turns_lost(run: Run) -> Term | None:
    """This is left for `changes`, which would otherwise find its words taken for a length of time."""
    if run["unit"] != "turn" or not run.has("next", "count", "a"):
        return None
    return Term(
        run.terms[0].tags | {"turns_lost": run.value("count") or "1"}, run.terms[0].start, run.terms[-1].end
    )


@rule(
    "for? (the | owner)? next? (count | a) more? unit",
    "for (the | owner) (next unit | unit next)",
    "(the | owner)? next unit",
)
def _for_a_time(run: Run) -> Term:
    return run.term(Lasting(_length(run), run.value("owner")))


@rule("(the | creature) (filler | condition | unknown)? last (?= lasting)", "last colon? (?= lasting)")
def _it_lasts(run: Run) -> Term:
    return run.term(it_lasts="")


def _length(run: Run) -> dict[str, int | str]:
    """Turns don't pass game time, so a minute or less, which runs out within a fight, is counted in both."""
    count, unit = run.value("count") or "1", run.values("unit")[-1]
    if unit == "turn":
        return {"turns": int(count) if count.isdecimal() else count}
    time = f"1 {unit}" if count == "1" else f"{count} {unit}s"
    if count.isdecimal() and 0 < int(count) * SECONDS_IN[unit] <= SECONDS_IN["minute"]:
        return {"time": time, "turns": ceil(int(count) * SECONDS_IN[unit] / _SECONDS_IN_A_ROUND)}
    return {"time": time}
