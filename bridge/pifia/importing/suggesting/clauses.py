"""Cutting a sentence at its commas and conjunctions."""

from dataclasses import dataclass, field

from pifia.importing.suggesting.terms import Term

_PUNCTUATION = ("comma", "colon", "open", "close")
_BRANCHES = ("on_failure", "on_success", "to_avoid", "on_a_hit", "regardless")
_JOINERS = (*_PUNCTUATION, "and", "plus", "but", "or", "slash", "if", "unless", "until", "otherwise", "guard")
_BEFORE_A_GERUND = (
    "be",
    "undergo",
    "cause",
    "filler",
    "not",
    "of",
    "aside",
    "against",
    "after",
    "to",
    "the",
    "a",
    "owner",
    "may",
)


@dataclass
class Clause:
    joiners: list[Term] = field(default_factory=list)
    """What stands between it and the clause before, such as a comma and "if"."""
    terms: list[Term] = field(default_factory=list)

    def joined_by(self, *tags: str) -> bool:
        return any(joiner.has(*tags) for joiner in self.joiners)

    def has(self, *tags: str) -> bool:
        return any(term.has(*tags) for term in self.terms)

    def opens_with(self, *tags: str) -> bool:
        return bool(self.terms) and self.terms[0].has(*tags)

    @property
    def has_a_verb(self) -> bool:
        return self.has("verb", "be", "undergo", "cause")


def clauses(sentence: list[Term]) -> list[Clause]:
    found = [Clause()]
    for at, term in enumerate(sentence):
        joins = _joins(term, found[-1], sentence[at + 1 : at + 2])
        if found[-1].terms and (joins or _starts_anew(term, found[-1].terms[-1])):
            found.append(Clause())
        (found[-1].joiners if joins else found[-1].terms).append(term)
    return found


def _joins(term: Term, clause: Clause, following: list[Term]) -> bool:
    if term.has("alone"):
        # On its own such a word is a heading, as in "Failure: prone". Elsewhere it is a plain noun or verb.
        return not clause.terms and any(after.has("colon", "comma", "equals") for after in following)
    return term.has(*_JOINERS, *_BRANCHES)


def _starts_anew(term: Term, before: Term) -> bool:
    """A gerund needs no comma: "you trip taking 1d4 damage"."""
    is_a_verb = term.has("be", "undergo", "cause", "verb")
    return term.has("gerund") and is_a_verb and not before.has(*_BEFORE_A_GERUND)
