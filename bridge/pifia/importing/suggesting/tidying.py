"""A row often says one thing twice, as story and then as rule. This keeps the rule."""

from collections.abc import Sequence
from dataclasses import replace

from pifia.importing.suggesting.findings import Finding
from pifia.importing.suggesting.meanings import (
    HALF_DAMAGE,
    Change,
    Damage,
    Loss,
    Ongoing,
    Reroll,
    State,
    Strike,
    is_welcome,
)
from pifia.importing.suggesting.names import Names
from pifia.importing.suggesting.terms import Term
from pifia.importing.suggesting.voices import Voice

# Storytellers use these words freely, so they are conditions only where something shows them to be a rule.
_FIGURATIVE = (
    "clumsy",
    "confused",
    "doomed",
    "drained",
    "fascinated",
    "off_balance",
    "off_guard",
    "panicked",
    "shaken",
    "surprised",
    "weapon_stuck",
)


def tidied(
    findings: list[Finding], words: Sequence[Term], terms: Sequence[Term], names: Names, voice: Voice
) -> list[Finding]:
    """The findings whose creatures are known, each thing once. `words` were joined into `terms`."""
    findings = [found for found in findings if _is_known(found, voice) and _is_meant(found, terms, names)]
    for finding in findings:
        _settle(finding, findings, words)
    kept: list[Finding] = []
    for finding in findings:
        twin = next((other for other in kept if _are_one(other, finding, names, voice)), None)
        if twin:
            kept[kept.index(twin)] = _merged(twin, finding)
        else:
            kept.append(finding)
    kept = [found for found in kept if not _is_the_attackers_feat(found, kept)]
    return [found for found in kept if not _is_only_story(found, kept, words, voice)]


def speaks_of_rules(terms: Sequence[Term]) -> bool:
    """Whether these words may hold a row's rule, read or not, so that its name is only for show."""
    return any(
        term.has("effect", "trying", "count", "not", "if", "may", "but", "damage", "advantage")
        for term in terms
    )


def _is_known(finding: Finding, voice: Voice) -> bool:
    counted_by = finding.lasting.counted_by if finding.lasting else None
    if counted_by and voice.get(counted_by) not in ("attacker", "target"):
        return False
    return finding.mention in voice and (not finding.scope.check or finding.roller in voice)


def _is_meant(finding: Finding, terms: Sequence[Term], names: Names) -> bool:
    effect = finding.effect
    if finding.alone and speaks_of_rules(terms[1:]):
        return False
    if isinstance(effect, State) and effect.name in _FIGURATIVE and effect.name not in names.pack.conditions:
        is_the_whole_row = len(terms) <= len(finding.terms)
        has_an_ending = finding.lasting or any(term.has("until") for term in terms)
        return bool(has_an_ending or effect.value or finding.scope.check or is_the_whole_row)
    if isinstance(effect, Change) and effect.what == ("attacks_against",):
        return bool(finding.lasting) or any(term.has("until") for term in terms)
    return True


def _settle(finding: Finding, findings: list[Finding], terms: Sequence[Term]) -> None:
    """Fills in what a phrase takes from the rest of its row."""
    effect = finding.effect
    if isinstance(effect, Ongoing) and not effect.type and _speaks_of_blood(terms):
        finding.effect = replace(effect, type="bleed")
    if effect == HALF_DAMAGE and finding.scope.check and finding.scope.passed:
        for other in findings:
            whole = other.effect
            if (
                other.scope.check == finding.scope.check
                and isinstance(whole, Damage)
                and not whole.is_the_hits
            ):
                finding.effect = Damage(whole.keys | {"amount": f"({whole.keys['amount']}) / 2"})
                return


def _speaks_of_blood(terms: Sequence[Term]) -> bool:
    return any(term.has("blood") for term in terms)


def _topic(finding: Finding, names: Names) -> object:
    """What two findings share if they say the same thing."""
    match finding.effect:
        case Ongoing(type="bleed"):
            return names.condition("bleeding")
        case State(name) if name != names.condition("disarmed"):
            return name
        case State() | Loss():
            return "weapon"
        case Damage() as damage if damage.is_the_hits:
            return "hit"
        case Damage() | Reroll():
            return id(finding)
    return finding.effect


def _are_one(first: Finding, second: Finding, names: Names, voice: Voice) -> bool:
    is_another_case = first.scope.guard != second.scope.guard or (
        first.scope.check and first.scope != second.scope
    )
    same = _topic(first, names) == _topic(second, names) and voice[first.mention] == voice[second.mention]
    return same and not is_another_case


def _merged(first: Finding, second: Finding) -> Finding:
    """The later words are the rule, unless they say less."""
    says_less = isinstance(second.effect, State) and not second.effect.value and first.effect != second.effect
    says_less |= second.effect == Loss("dropped") and isinstance(first.effect, Loss)
    effect = first.effect if says_less else second.effect
    return replace(
        second, effect=effect, lasting=second.lasting or first.lasting, terms=second.terms + first.terms
    )


def _is_the_attackers_feat(finding: Finding, findings: list[Finding]) -> bool:
    """In "make a check: on a success the target falls", it isn't the target who rolls."""
    if finding.roller != "usual" or not finding.scope.passed or is_welcome(finding.effect):
        return False
    return not any(other.scope.check == finding.scope.check and not other.scope.passed for other in findings)


def _is_only_story(finding: Finding, findings: list[Finding], terms: Sequence[Term], voice: Voice) -> bool:
    """A stray blow deals the hit's damage only if the row says nothing else about what it does.

    What a critical one deals is for each game to say.
    """
    if not isinstance(finding.effect, Strike):
        return False
    who = voice[finding.mention]
    if any(other is not finding and voice[other.mention] == who for other in findings):
        return True
    return any(term.has("damage", "hp", "critically") for term in terms)
