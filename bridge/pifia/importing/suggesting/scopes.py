"""Which clauses simply happen, which hang on a check or a guard, and which are in doubt."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from pifia.importing.suggesting.clauses import Clause
from pifia.importing.suggesting.meanings import Damage, Guard, Strike
from pifia.importing.suggesting.terms import Term


@dataclass(frozen=True)
class Scope:
    doubtful: bool = False
    check: Term | None = None
    passed: bool = False
    """Whether it hangs on passing that check, and not on failing it."""
    guard: Term | None = None


_DOUBT = Scope(doubtful=True)


@dataclass
class Scopes:
    """Follows one row, sentence by sentence."""

    check: Term | None = None
    """The latest, which "on a failure" speaks of."""
    last: Scope = field(default_factory=Scope)
    """What the sentence before ended under, unless that was only an "or"."""
    branch: Scope | None = None
    """The latest outcome of the check that was spoken of."""
    listing: bool = False
    """Whether the rest of the row is a list of cases or options."""
    started: bool = False
    astray: bool = False
    """Whether the attack has gone for somebody else, so that "on a hit" speaks of them."""

    def of(self, sentence: list[Clause]) -> list[Scope]:
        """One for each clause."""
        self.listing |= _offers_options(sentence)
        scopes: list[Scope] = []
        current = opening = self._opening(sentence)
        carries_on = False
        for at, clause in enumerate(sentence):
            if at == 1 and sentence[0].joined_by("until") and clause.joined_by("comma"):
                current = opening  # In "until healed, you are deaf" the ending stops at the comma.
            before = current
            current = self._enter(sentence, at, scopes, current)
            carries_on |= current != before and not clause.joined_by("or", "to_avoid", "until")
            scopes.append(_DOUBT if self.listing or _is_denied(sentence, at) else current)
            self._notice_check(sentence, at, scopes)
            self.astray |= any(isinstance(term.meaning, Strike) for term in clause.terms)
        self.last = current if carries_on else Scope()
        self.started = True
        return scopes

    def _opening(self, sentence: list[Clause]) -> Scope:
        """A sentence may go on with what the one before left hanging, and then we can't tell how far."""
        first = sentence[0]
        leans_back = any(
            term.tags.get("creature") == "they" or term.has("filler") for term in first.terms[:1]
        )
        hangs = self.last.check or (leans_back and self.last != Scope())
        return _DOUBT if hangs and not first.has("trying") else Scope()

    def _enter(self, sentence: list[Clause], at: int, earlier: list[Scope], current: Scope) -> Scope:
        """The scope of a clause, from its joiners. Some of them reach back, and change the `earlier` ones."""
        clause = sentence[at]
        branch = self._branch(sentence, at, current)
        if branch:
            self.branch = branch
            return _after_the_fact(sentence, at, earlier, branch) or branch
        if clause.joined_by("guard"):
            return _guarded(sentence, at, earlier, current)
        if clause.joined_by("on_a_hit"):
            return current if self.astray else _doubt_all(earlier if not clause.terms else [])
        if clause.joined_by("regardless") and not earlier:
            return Scope()
        if clause.joined_by("if", "unless"):
            return _doubt_all(earlier if _reaches_back(sentence, at) and not clause.has("trying") else [])
        if clause.joined_by("or", "slash") and not clause.joined_by("until"):
            _doubt_the_alternatives(sentence, at, earlier)
        if at and clause.joined_by("colon"):
            self.listing |= _heads_a_case(sentence[at - 1], opens_the_row=at == 1 and not self.started)
        return _DOUBT if _opens_a_doubt(sentence, at) or clause.joined_by("until") else current

    def _branch(self, sentence: list[Clause], at: int, current: Scope) -> Scope | None:
        """The scope of a clause that says what follows a check, or None if it is no such clause."""
        clause = sentence[at]
        in_this_sentence = any(self.check in each.terms for each in sentence[:at])
        if clause.joined_by("on_failure", "on_success"):
            passed = clause.joined_by("on_success")
            if clause.has("trying", "trial"):
                # "If you fail a save against fear" is of some other time, unless it comes with its DC.
                self.check = next((term for term in clause.terms if getattr(term.meaning, "dc", None)), None)
        elif clause.joined_by("otherwise") and not (clause.joined_by("unless") and clause.has("trying")):
            passed = bool(self.branch and not self.branch.passed)
            if self.last.doubtful or (
                clause.joined_by("unless") and clause.terms and not clause.joined_by("comma")
            ):
                return None if clause.joined_by("unless") else _DOUBT
        elif clause.joined_by("or", "to_avoid") and in_this_sentence and not current.check:
            passed = False
        else:
            return None
        if not self.check or clause.joined_by("if") or _opens_a_doubt(sentence, at):
            return _DOUBT
        return Scope(check=self.check, passed=passed, guard=current.guard)

    def _notice_check(self, sentence: list[Clause], at: int, scopes: list[Scope]) -> None:
        clause = sentence[at]
        check = next((term for term in clause.terms if term.has("trying")), None)
        if not check or check is self.check:
            return
        escapes = clause.joined_by("unless") != check.has("failing") and clause.joined_by("unless", "if")
        if at and (escapes or clause.has("negates")):
            for before in _the_last_statement(sentence, at):
                scopes[before] = replace(scopes[before], check=check)
        elif at and clause.joined_by("unless", "if", "open") and not clause.has("repeat"):
            for before in _the_last_statement(sentence, at):
                scopes[before] = _DOUBT
        usable = not (scopes[at].doubtful or scopes[at].check or clause.has("repeat", "each_turn", "negates"))
        self.check, self.branch = check if usable else None, None


def _heads_a_case(heading: Clause, *, opens_the_row: bool) -> bool:
    """Whether the words before a colon are like "Ranged" or "Legs", and not a title or a piece of story."""
    if all(term.has("case", "count", "weapon", "stat") for term in heading.terms) and heading.has(
        "case", "count"
    ):
        return True
    if opens_the_row or heading.has("trying", "it_lasts", "effect"):
        return False
    return heading.has("choose") or (len(heading.terms) <= 2 and not heading.has("filler"))


def _the_last_statement(sentence: list[Clause], at: int) -> Iterator[int]:
    """The clauses that "(Will negates)" speaks of: back to their subject, but not to the hit's damage."""
    for before in reversed(range(at)):
        clause = sentence[before]
        if before < at - 1 and any(isinstance(term.meaning, Damage) for term in clause.terms):
            return
        yield before
        if any(term.has("creature") for term in clause.terms[:1]):
            return


def _doubt_all(earlier: list[Scope]) -> Scope:
    earlier[:] = [_DOUBT] * len(earlier)
    return _DOUBT


def _after_the_fact(sentence: list[Clause], at: int, earlier: list[Scope], branch: Scope) -> Scope | None:
    """Applies the branch backwards in "falls prone on a failed save". What comes after that is in doubt."""
    clause = sentence[at]
    if not at or not clause.joined_by("on_failure", "on_success") or not sentence[at - 1].has("effect"):
        return None
    if clause.terms and not clause.joiners[0].has("on_failure", "on_success"):
        return None
    for before in reversed(range(at)):
        earlier[before] = _DOUBT if earlier[before].doubtful else branch
        if not sentence[before].joined_by("and"):
            break
    return _DOUBT


def _offers_options(sentence: list[Clause]) -> bool:
    """As "choose one" does, and "roll a d6" with nothing that the die is for."""
    for clause in sentence:
        terms = [term for term in clause.terms if not term.has("a", "filler")]
        if len(terms) == 2 and terms[0].has("roll") and terms[1].has("thrown"):
            return True
    return any(clause.has("choose") and not clause.has("effect") for clause in (sentence[0], sentence[-1]))


def _guarded(sentence: list[Clause], at: int, earlier: list[Scope], current: Scope) -> Scope:
    guard = next(joiner for joiner in sentence[at].joiners if isinstance(joiner.meaning, Guard))
    if current.guard or sentence[at].joined_by("or", "if"):
        return _DOUBT
    if earlier and not sentence[at].terms:
        earlier[-1] = replace(earlier[-1], guard=guard)
    return replace(current, guard=guard)


def _reaches_back(sentence: list[Clause], at: int) -> bool:
    """Whether an "if" qualifies what came before it, and not what comes after."""
    clause = sentence[at]
    if clause.joined_by("and", "but"):
        return False
    has_a_sequel = any(later.has("effect") for later in sentence[at + 1 :])
    return clause.joined_by("unless") or not (clause.joined_by("comma") and has_a_sequel)


def _doubt_the_alternatives(sentence: list[Clause], at: int, earlier: list[Scope]) -> None:
    """None of "blinded, deafened or stunned" is sure, but "stuck in a wall or a tree" is still stuck."""
    if not at:
        return
    clause = sentence[at]
    if sentence[at - 1].has("lasting") and clause.has("creature") and not clause.has("effect"):
        return  # It is a second ending, as in "for a round, or it is hit".
    ends_on_an_effect = any(term.has("effect", "lasting") for term in sentence[at - 1].terms[-1:])
    if ends_on_an_effect or clause.has("effect") or clause.has_a_verb:
        earlier[at - 1] = _DOUBT
        while at > 1 and sentence[at - 1].joined_by("comma", "and"):
            at -= 1
            earlier[at - 1] = _DOUBT


def _opens_a_doubt(sentence: list[Clause], at: int) -> bool:
    """Whether this clause and the rest of its sentence only may happen, or happen later."""
    clause = sentence[at]
    alternative = (
        clause.joined_by("or") and clause.has("effect") and not any(c.has("trying") for c in sentence[:at])
    )
    opening = clause.terms[0] if clause.terms else None
    of_a_sort = any(term.tags.get("creature") == "others" for term in clause.terms)
    if opening and not at and (opening.has("against") or (opening.has("for") and of_a_sort)):
        return True
    on_a_roll = (
        not at and any(term.has("to") for term in clause.terms[:1]) and clause.has("count", "critical")
    )
    is_to_come = clause.has("next") and clause.has("stat", "strike")
    # "After the blow, you fall" is story, but "you fall after a sprint" is of some other time.
    is_later = any(term.has("later") for term in clause.terms[1:]) or (
        opening and opening.tags == {"later": ""}
    )
    return bool(alternative or on_a_roll or is_to_come or is_later or clause.has("may", "choose", "percent"))


def _is_denied(sentence: list[Clause], at: int) -> bool:
    """A "not" covers the rest of its clause, and the next ones if they have no verb of their own."""
    clause = sentence[at]
    if clause.joined_by("slash") or (
        clause.joined_by("or") and not any(c.has("trying") for c in sentence[:at])
    ):
        return True
    phrase = next((n for n, term in enumerate(clause.terms) if term.has("effect", "trying")), 0)
    if any(term.has("not", "try") for term in clause.terms[:phrase]):
        return True
    if at and sentence[at - 1].has("try") and clause.joined_by("and") and not clause.joined_by("comma"):
        return True
    goes_on = not clause.has_a_verb or (
        any(term.has("gerund") for term in clause.terms[:1]) and clause.joined_by("and")
    )
    if not at or not goes_on or clause.joined_by("but", "colon"):
        return False
    return sentence[at - 1].has("not") or _is_denied(sentence, at - 1)
