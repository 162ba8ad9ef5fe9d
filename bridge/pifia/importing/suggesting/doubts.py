"""The signs that a clause doesn't simply happen: it is denied, or optional, or one case of several."""

from collections.abc import Iterator

from pifia.importing.suggesting.clauses import Clause
from pifia.importing.suggesting.meanings import Damage


def is_denied(sentence: list[Clause], at: int) -> bool:
    """A "not" covers the rest of its clause, and the next ones if they have no verb of their own."""
    clause = sentence[at]
    if clause.joined_by("slash") or (clause.joined_by("or") and not _follows_a_check(sentence, at)):
        return True
    phrase = next((n for n, term in enumerate(clause.terms) if term.has("effect", "trying")), 0)
    if any(term.has("not", "try") for term in clause.terms[:phrase]):
        return True
    if at and sentence[at - 1].has("try") and clause.joined_by("and") and not clause.joined_by("comma"):
        return True
    goes_on = not clause.has_a_verb or (clause.opens_with("gerund") and clause.joined_by("and"))
    if not at or not goes_on or clause.joined_by("but", "colon"):
        return False
    return sentence[at - 1].has("not") or is_denied(sentence, at - 1)


def opens_a_doubt(sentence: list[Clause], at: int) -> bool:
    """Whether this clause and the rest of its sentence only may happen, or happen at some other time."""
    clause = sentence[at]
    if clause.has("may", "choose", "percent", "each_turn") or (not at and _names_a_case(clause)):
        return True
    if clause.has("next") and clause.has("stat", "strike"):
        return True
    # "After the blow, you fall" is story, but "you fall after a sprint" is of some other time.
    story = 1 if clause.opens_with("after") else 0
    return any(term.has("later") for term in clause.terms[story:])


def _names_a_case(opening: Clause) -> bool:
    """As "against undead", "for small creatures" and "on a 20" do."""
    of_a_sort = any(term.tags.get("creature") == "others" for term in opening.terms)
    on_a_roll = opening.opens_with("to") and opening.has("count", "critical")
    return opening.opens_with("against") or (opening.opens_with("for") and of_a_sort) or on_a_roll


def _follows_a_check(sentence: list[Clause], at: int) -> bool:
    return any(clause.has("trying") for clause in sentence[:at])


def heads_a_case(heading: Clause, *, opens_the_row: bool) -> bool:
    """Whether the words before a colon are like "Ranged" or "Legs", and not a title or a piece of story."""
    is_only_a_case = all(term.has("case", "count", "weapon", "stat") for term in heading.terms)
    if is_only_a_case and heading.has("case", "count"):
        return True
    if opens_the_row or heading.has("trying", "it_lasts", "effect"):
        return False
    return heading.has("choose") or (len(heading.terms) <= 2 and not heading.has("filler"))


def offers_options(sentence: list[Clause]) -> bool:
    """As "choose one" does, and "roll a d6" with nothing that the die is for."""
    for clause in sentence:
        terms = [term for term in clause.terms if not term.has("a", "filler")]
        if len(terms) == 2 and terms[0].has("roll") and terms[1].has("thrown"):
            return True
    return any(clause.has("choose") and not clause.has("effect") for clause in (sentence[0], sentence[-1]))


def reaches_back(sentence: list[Clause], at: int) -> bool:
    """Whether an "if" qualifies what came before it, and not what comes after."""
    clause = sentence[at]
    if clause.joined_by("and", "but"):
        return False
    has_a_sequel = any(later.has("effect") for later in sentence[at + 1 :])
    return clause.joined_by("unless") or not (clause.joined_by("comma") and has_a_sequel)


def the_last_statement(sentence: list[Clause], at: int) -> Iterator[int]:
    """The clauses that "(Will negates)" speaks of: back to their subject, but not to the hit's damage."""
    for before in reversed(range(at)):
        clause = sentence[before]
        if before < at - 1 and any(isinstance(term.meaning, Damage) for term in clause.terms):
            return
        yield before
        if clause.opens_with("creature"):
            return
