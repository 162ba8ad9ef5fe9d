"""Advantage, penalties, bonuses and lost turns."""

from itertools import pairwise

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import Change
from pifia.importing.suggesting.terms import Term

rule = Rules()

_STAT = "((every | the | owner){0,3} next? stat next?)"
_A_NEW_CLAUSE = "(minus | plus | (against creature)? (be | undergo))"
_ONE_MORE = f"((comma | and | or | slash){{1,2}} to? {_STAT} (?! {_A_NEW_CLAUSE}))"
_STATS = f"({_STAT} {_ONE_MORE}{{0,5}})"
_AGAINST = "(creature? undergo? against (creature | the))"
_HAVE = "((filler | be | undergo){1,3} with?)"
_SIGNED = "(a? (sign of?)? (minus | plus) count sort? sign? sort? | a? sign of count | a? count sort? sign)"
_HOW = f"(advantage | {_SIGNED})"


@rule(
    f"creature {_HAVE} {_HOW} to {_STAT} {_AGAINST}",
    f"{_STAT} {_AGAINST} {_HAVE} {_HOW}",
    f"{_HOW} to {_STAT} {_AGAINST}",
)
def _attacks_against(run: Run) -> Term | None:
    """It must hold for everybody who attacks the bearer, and no pack can end it with the first who does."""
    mentions = run.values("creature")
    by_whom = mentions[0] if run.terms[0].has("creature") else run.value("owner")
    if run["stat"] != "attack" or run.has("next") or not run.has("advantage"):
        return None
    if by_whom and not (by_whom in ("others", "they") and mentions[0] == "others"):
        return None
    bearer = next(after for term, after in pairwise(run.terms) if term.has("against"))
    whose = bearer.tags.get("creature", "they")
    open_ended = "" if run.terms[0].has("advantage") else None
    return run.term(Change(run["advantage"], ("attacks_against",)), whose=whose, verb="", granted=open_ended)


@rule(
    f"(roll | undergo) {_STATS} with {_HOW}",
    f"every stat ((comma | and){{1,2}} stat){{1,5}} {_HAVE} advantage (?! to)",
    f"{_STATS} {_HAVE} {_HOW} (?! to | count | damage | type)",
    f"with? {_HOW} (to | with | for) {_STATS}",
    f"with? {_SIGNED} of? {_STATS}",
    f"{_STATS} (with advantage | with? (minus | plus) count (?! damage | type | unit))",
)
def _easier_or_harder(run: Run) -> Term | None:
    lower = run.has("minus") or run.value("sign") == "minus"
    return _change(run, run.value("advantage") or ("-" if lower else "+"))


@rule(
    f"{_STATS} (filler | be){{0,3}} (lower | raise) by count points?",
    f"(lower | raise) {_STATS} (of creature)? by count points?",
    f"subtract count (of | to) {_STATS}",
    f"lose count points? of? {_STATS}",
)
def _raised_or_lowered(run: Run) -> Term | None:
    return _change(run, "+" if run.has("raise") else "-")


def _change(run: Run, how: str) -> Term | None:
    stats = tuple(dict.fromkeys(name for value in run.values("stat") for name in value.split()))
    if how in "+-":
        count = run["count"]
        how += f"({count})" if " " in count else count
    if run.has("next") and (len(stats) > 1 or stats == ("ac",)):
        return None
    change = Change(how, stats, {"until": stats[0]} if run.has("next") else {})
    whose = run.value("creature") or run.value("owner")
    if run.terms[0].has("roll", "undergo", "lose", "subtract"):
        return run.clause(change, whose=whose)
    return run.term(change, whose=whose, done="" if run.terms[0].has("lower", "raise") else None)


@rule("turns_lost")
def _turns_lost(run: Run) -> Term:
    return run.clause(Change("blocks", ("move", "attack", "act")), turns=run["turns_lost"])


@rule("cannot able ((comma | or | not){1,2} able){0,2} (?= lasting)")
def _unable(run: Run) -> Term:
    blocked = {*run.values("able"), *(["attack"] if "act" in run.values("able") else [])}
    return run.clause(Change("blocks", tuple(name for name in ("move", "attack", "act") if name in blocked)))


@rule("owner? speed (filler | be){0,2} (lower to)? number cell? (?= lasting)")
def _rooted(run: Run) -> Term | None:
    return run.term(Change("blocks", ("move",)), whose=run.value("owner")) if run["number"] == "0" else None
