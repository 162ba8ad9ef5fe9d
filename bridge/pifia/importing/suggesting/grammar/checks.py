"""Saves and checks. `kind` finds the name of a roll, and `rule` an order to make it."""

from dataclasses import replace

from pifia.importing.suggesting.grammar.rules import Rules, Run
from pifia.importing.suggesting.meanings import Check
from pifia.importing.suggesting.terms import Term

kind = Rules()
rule = Rules()

_SCORE = "(ability | attribute)"
_SCORES = f"{_SCORE} ((comma | and | or | slash){{1,2}} of? {_SCORE}){{0,5}}"
_DC = "(dc (of | colon | equals)? number (?! plus))"
_ORDER = "((roll | pass | fail) (to? a | the)? unknown??)"


@kind(
    f"(?= dc) {_DC} (?= {_SCORE} | save | check | unknown)", f"open? (with | of | against)? a? {_DC} close?"
)
def _difficulty(run: Run) -> Term:
    return run.term(goal=run.values("number")[-1])


@kind(
    f"(save | check) of {_SCORES} (open unknown close)?",
    f"{_SCORES} (open unknown close)? goal? (save | check)",
    f"{_SCORE} (?= goal | negates)",
    "save | check",
)
def _kind_of_roll(run: Run) -> Term | None:
    """As a `stat` it is what a penalty can go to: attributes, with spaces between them."""
    if run.has("trial"):
        return None
    saving = not run.has("check")
    scores = [term for term in run.terms if term.has("ability", "attribute")]
    attributes = [_attribute(run, score, saving) for score in scores]
    general = run.names.saves if saving else ["ability_check"]
    stats = " ".join(filter(None, attributes or general)) if all(attributes) else ""
    check = Check(saving, dc=int(run["goal"]) if run.has("goal") else None)
    if len(scores) == 1:
        check = replace(check, ability=scores[0].tags.get("ability"), attribute=attributes[0])
    term = run.term(trial="", stat=stats or None, specific="" if scores or saving else None)
    return replace(term, meaning=check)


def _attribute(run: Run, score: Term, saving: bool) -> str | None:
    own = score.tags.get("attribute")
    if score.has("ability") and (saving or not own) and own not in run.names.saves:
        return run.names.attribute(score.tags["ability"], saving=saving)
    return own


@rule("unknown trial (?= or | to_avoid | negates)")
def _of_a_skill(run: Run) -> Term:
    """A check of something that the pack doesn't name, as in "Acrobatics check or fall"."""
    return replace(run.terms[-1], tags=run.terms[-1].tags | {"specific": ""}, start=run.terms[0].start)


@rule(
    f"{_ORDER}? goal unknown{{0,2}} trial",
    f"{_ORDER}? trial (comma? goal | (with | to)? number (plus | or_more) | open number close)",
    f"{_ORDER}? trial against (?! creature | owner | the) (?! comma | or) any (?= or | comma | to_avoid | $)",
    f"{_ORDER} trial",
    "trial",
)
def _check(run: Run) -> Term | None:
    trial = next(term for term in run.terms if term.has("trial"))
    assert isinstance(trial.meaning, Check)
    goal = run.value("goal") or run.value("number")
    check = replace(trial.meaning, dc=int(goal)) if goal else trial.meaning
    if not (check.dc or trial.has("specific") or run.terms[0].has("roll", "pass", "fail")):
        return None
    return run.clause(check, failing="" if run.has("fail") else None)


@rule(f"{_ORDER}? goal unknown{{0,3}} (?= negates | or | to_avoid)")
def _only_a_difficulty(run: Run) -> Term:
    return run.clause(Check(saving=False, dc=int(run["goal"])))
