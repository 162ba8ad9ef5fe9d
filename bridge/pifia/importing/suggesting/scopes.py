"""Which clauses simply happen, which hang on a check or a guard, and which are in doubt."""

from dataclasses import dataclass, field, replace

from pifia.importing.suggesting.clauses import Clause
from pifia.importing.suggesting.doubts import (
    heads_a_case,
    is_denied,
    offers_options,
    opens_a_doubt,
    reaches_back,
    the_last_statement,
)
from pifia.importing.suggesting.meanings import Guard, Strike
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
        self.listing |= offers_options(sentence)
        scopes: list[Scope] = []
        current = opening = self._opening(sentence)
        outside: Scope | None = None
        carries_on = False
        for at, clause in enumerate(sentence):
            if at == 1 and sentence[0].joined_by("until") and clause.joined_by("comma"):
                current = opening  # In "until healed, you are deaf" the ending stops at the comma.
            if clause.joined_by("open"):
                outside = current if at else None
            elif outside and clause.joined_by("close") and clause.joined_by("and") and current.doubtful:
                current = (
                    outside  # In "you fall (if you can) and are stunned" the doubt stops at the bracket.
                )
            before = current
            current = self._enter(sentence, at, scopes, current)
            carries_on |= current != before and not clause.joined_by("or", "to_avoid", "until")
            scopes.append(_DOUBT if self.listing or is_denied(sentence, at) else current)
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
            return _doubt_all(earlier if reaches_back(sentence, at) and not clause.has("trying") else [])
        if clause.joined_by("or", "slash") and not clause.joined_by("until"):
            _doubt_the_alternatives(sentence, at, earlier)
        if at and clause.joined_by("colon"):
            self.listing |= heads_a_case(sentence[at - 1], opens_the_row=at == 1 and not self.started)
        # An "or" that gets this far is the outcome of no check that can be made.
        is_not_said = clause.joined_by("until", "to_avoid") or (
            clause.joined_by("or") and clause.has("effect")
        )
        return _DOUBT if is_not_said or opens_a_doubt(sentence, at) else current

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
            # The Spanish "si no" is "otherwise" before a comma, and "unless" before a verb.
            is_an_unless = clause.joined_by("unless") and clause.terms and not clause.joined_by("comma")
            if self.last.doubtful or is_an_unless:
                return None if clause.joined_by("unless") else _DOUBT
        elif clause.joined_by("or", "to_avoid") and in_this_sentence and not current.check:
            passed = False
        else:
            return None
        if not self.check or clause.joined_by("if") or opens_a_doubt(sentence, at):
            return _DOUBT
        return Scope(check=self.check, passed=passed, guard=current.guard)

    def _notice_check(self, sentence: list[Clause], at: int, scopes: list[Scope]) -> None:
        clause = sentence[at]
        check = next((term for term in clause.terms if term.has("trying")), None)
        if not check or check is self.check:
            return
        escapes = clause.joined_by("unless") != check.has("failing") and clause.joined_by("unless", "if")
        if at and (escapes or clause.has("negates")):
            for before in the_last_statement(sentence, at):
                scopes[before] = replace(scopes[before], check=check)
        elif at and clause.joined_by("unless", "if", "open") and not clause.has("repeat", "each_turn"):
            for before in the_last_statement(sentence, at):
                scopes[before] = _DOUBT
        usable = not (scopes[at].doubtful or scopes[at].check or clause.has("repeat", "each_turn", "negates"))
        self.check, self.branch = check if usable else None, None


def _doubt_all(earlier: list[Scope]) -> Scope:
    earlier[:] = [_DOUBT] * len(earlier)
    return _DOUBT


def _after_the_fact(sentence: list[Clause], at: int, earlier: list[Scope], branch: Scope) -> Scope | None:
    """Applies the branch backwards in "falls prone on a failed save". What comes after that is in doubt."""
    clause = sentence[at]
    if not at or not clause.joined_by("on_failure", "on_success"):
        return None
    first = next((before for before in reversed(range(at)) if not sentence[before].joined_by("and")), 0)
    runs_on = clause.joiners[0].has("on_failure", "on_success")
    last = sentence[at - 1]
    # The last of "prone and silenced" may be a word that the lexicon lacks.
    ends_a_list = (
        runs_on and not last.has("trying") and any(each.has("effect") for each in sentence[first:at])
    )
    if not (last.has("effect") or ends_a_list) or (clause.terms and not runs_on):
        return None
    earlier[first:at] = [_DOUBT if scope.doubtful else branch for scope in earlier[first:at]]
    return _DOUBT


def _guarded(sentence: list[Clause], at: int, earlier: list[Scope], current: Scope) -> Scope:
    guard = next(joiner for joiner in sentence[at].joiners if isinstance(joiner.meaning, Guard))
    if current.guard or sentence[at].joined_by("or", "if"):
        return _DOUBT
    if earlier and not sentence[at].terms:
        earlier[-1] = replace(earlier[-1], guard=guard)
    return replace(current, guard=guard)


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
