"""Which creature each mention is. It depends on whom the table speaks to, as its rows together tell."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

from pifia.importing.suggesting.findings import Finding
from pifia.importing.suggesting.meanings import is_welcome
from pifia.importing.suggesting.proposals import TableWords
from pifia.importing.suggesting.terms import Term

Voice = dict[str, str]
"""A step's `who` for each mention. One that is missing can't be told."""

_ALWAYS = {"attacker": "attacker", "target": "target"}
_ALLY = {"ally": "nearest_ally", "behind": "behind_target"}


def voice(table: TableWords, rows: Iterable[tuple[Sequence[Term], Sequence[Finding]]]) -> Voice:
    """`rows` has each row's terms and findings."""
    says_you = you_suffer = you_strike = target_suffers = 0
    for terms, findings in rows:
        harmed = {finding.mention for finding in findings if not is_welcome(finding.effect)}
        mentions = {term.tags.get(tag) for term in terms for tag in ("creature", "owner", "whose")}
        says_you += bool(mentions & {"you", "attacker"}) or any(term.has("second") for term in terms)
        target_suffers += "target" in harmed
        strikes = _you_strike(terms) or "target" in mentions or bool(harmed & {"foe", "they", "someone"})
        you_strike += strikes
        you_suffer += "you" in harmed and not strikes
    if table.kind == "fumble" or (table.kind is None and table.who == "attacker"):
        return _of_a_mishap(table, says_you, target_suffers)
    of_the_victim = dict.fromkeys(("usual", "struck"), "target") | _ALWAYS
    if you_suffer > you_strike:
        return of_the_victim | {"you": "target", "foe": "attacker"}
    of_the_victim |= dict.fromkeys(("foe", "they", "someone"), "target") | _ALLY
    is_mixed = you_suffer > 1 and 3 * you_suffer > you_strike
    return of_the_victim if is_mixed else of_the_victim | {"you": "attacker"}


def _of_a_mishap(table: TableWords, says_you: int, target_suffers: int) -> Voice:
    found = _ALWAYS | _ALLY | {"usual": "attacker", "you": "attacker", "foe": "target"}
    if says_you:
        return found
    # With no "you", whoever fumbled is in the third person, and may even be called the target.
    found |= {"they": "attacker", "someone": "attacker"}
    if table.kind == "fumble" and target_suffers > 1 and 3 * target_suffers > len(table.rows):
        del found["target"]
    return found


def _you_strike(terms: Sequence[Term]) -> bool:
    for first, second in pairwise(terms):
        if first.tags.get("creature") == "you" and not first.has("clitic") and second.has("cause", "strike"):
            return True
        if first.tags.get("owner") == "you" and second.has("strike"):
            return True
    return any(term.has("second") and term.has("cause", "strike") for term in terms)
