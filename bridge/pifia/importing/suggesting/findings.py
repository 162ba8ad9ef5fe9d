"""Reading one text as far as its findings: each effect, with its subject, its scope and how long it lasts."""

from dataclasses import dataclass, field, replace

from pifia.importing.suggesting.clauses import Clause
from pifia.importing.suggesting.meanings import Change, Damage, Effect, Lasting, Loss, Ongoing, State, Strike
from pifia.importing.suggesting.proposals import Kind
from pifia.importing.suggesting.scopes import Scope, Scopes
from pifia.importing.suggesting.subjects import Subjects
from pifia.importing.suggesting.terms import Term

_HARMLESS = ("lasting", "filler", "permanently", "add_up", "again", "normal", "amount", "anybody", "particle")


@dataclass
class Finding:
    effect: Effect
    mention: str
    scope: Scope
    terms: list[Term]
    """The phrase, and then the other words that it was read from."""
    lasting: Lasting | None = None
    permanent: bool = False
    roller: str | None = None
    """The mention of who makes its check."""
    alone: bool = False
    """Whether it is one word that opens a row and has a clause to itself, as a title would."""

    @property
    def can_last(self) -> bool:
        return isinstance(self.effect, State | Change | Ongoing)


@dataclass
class Reader:
    """Reads the sentences of one text in order."""

    kind: Kind | None
    instant: frozenset[str]
    """The conditions that take no share in a later one's duration, as in "prone and stunned for a round"."""
    findings: list[Finding] = field(default_factory=list)

    def read(self, sentences: list[list[Clause]]) -> list[Finding]:
        subjects, scopes = Subjects(self.kind), Scopes()
        rollers: dict[int, str | None] = {}
        for sentence in sentences:
            subjects.start_sentence()
            by_clause = []
            for clause, scope in zip(sentence, scopes.of(sentence), strict=True):
                found = self._clause(clause, scope, subjects, rollers)
                by_clause.append(found)
                subjects.leave(clause)
            self._share_durations(sentence, by_clause, subjects)
            if (
                sentence is sentences[0]
                and len(sentence[0].terms) == 1
                and not sentence[0].joiners
                and by_clause[0]
            ):
                is_a_heading = len(sentence) == 1 or sentence[1].joined_by("colon")
                by_clause[0][0].alone = is_a_heading and (
                    sentence[0].has("adjective", "headword") or isinstance(by_clause[0][0].effect, Loss)
                )
            self._take_back(sentence)
            self.findings += [finding for found in by_clause for finding in found]
        for finding in self.findings:
            if finding.scope.check:
                finding.roller = rollers.get(finding.scope.check.start, finding.mention)
        return self.findings

    def _take_back(self, sentence: list[Clause]) -> None:
        """A sentence such as "A DC 12 save negates this" makes the last effect hang on that save."""
        first = sentence[0]
        check = next((term for term in first.terms if term.has("trying")), None)
        if (
            not self.findings
            or not check
            or not first.has("negates", "lessens", "half")
            or first.has("effect")
        ):
            return
        last = self.findings.pop()
        if first.has("negates") and not last.scope.check:
            self.findings.append(replace(last, scope=replace(last.scope, check=check)))

    def _clause(
        self, clause: Clause, scope: Scope, subjects: Subjects, rollers: dict[int, str | None]
    ) -> list[Finding]:
        found = []
        if scope.check and not subjects.subject and rollers.get(scope.check.start) != "usual":
            subjects.sufferer = subjects.sufferer or rollers.get(scope.check.start)
        for at, term in enumerate(clause.terms):
            if term.has("trying") and not (
                clause.joined_by("on_failure", "on_success", "open") or clause.has("negates")
            ):
                rollers[term.start] = subjects.of(clause, at)
            if not term.has("effect") or not isinstance(term.meaning, Effect):
                continue
            mention = subjects.of(clause, at)
            subjects.sufferer = mention or subjects.sufferer
            if mention and not scope.doubtful and _ends_well(term, clause.terms[at + 1 :], clause):
                lasting = Lasting({"turns": _number(term.tags["turns"])}) if term.has("turns") else None
                read = [term, *_lead_in(clause.terms[:at]), *_follow_up(clause.terms[at + 1 :])]
                found.append(Finding(term.meaning, mention, scope, read, lasting, clause.has("permanently")))
        return found

    def _share_durations(
        self, sentence: list[Clause], by_clause: list[list[Finding]], subjects: Subjects
    ) -> None:
        for at, clause in enumerate(sentence):
            term = next((term for term in clause.terms if term.has("lasting")), None)
            if not term or not isinstance(term.meaning, Lasting) or clause.joined_by("until", "if"):
                continue
            whose = term.meaning.counted_by
            lasting = Lasting(
                term.meaning.keys, subjects.resolved(whose) if whose not in (None, "they") else None
            )
            for finding in self._lasting_so(sentence, by_clause, at, term):
                if finding.can_last and not finding.lasting:
                    finding.lasting = lasting
                    finding.terms.append(term)

    def _lasting_so(
        self, sentence: list[Clause], by_clause: list[list[Finding]], at: int, term: Term
    ) -> list[Finding]:
        """The findings that the duration in this clause speaks of."""
        clause = sentence[at]
        earlier = [finding for found in by_clause[:at] for finding in found]
        stands_alone = all(each.has("lasting", "it_lasts", "filler") for each in clause.terms)
        if (
            term.has("of_the_last")
            or clause.has("it_lasts")
            or (stands_alone and (earlier or len(sentence) == 1))
        ):
            return [finding for finding in (earlier or self.findings) if finding.can_last][-1:]
        if clause.terms[0] is term and not earlier:
            return [finding for found in by_clause[at:] for finding in found]
        sharing = list(by_clause[at])
        while at and sentence[at].joined_by("and", "comma") and _goes_on_a_list(sentence[at]):
            at -= 1
            sharing += [found for found in by_clause[at] if self._shares(found.effect)]
        return sharing

    def _shares(self, effect: Effect) -> bool:
        return isinstance(effect, Change) or (isinstance(effect, State) and effect.name not in self.instant)


def _goes_on_a_list(clause: Clause) -> bool:
    """Whether a clause has no subject of its own, so that its duration covers the one before it too."""
    return bool(clause.terms) and not clause.opens_with("creature", "owner", "the", "gerund")


def _number(count: str) -> int | str:
    return int(count) if count.isdecimal() else count


def _lead_in(before: list[Term]) -> list[Term]:
    """The subject and the verbs just before a phrase."""
    taken = []
    for term in reversed(before):
        if not term.has("creature", "be", "undergo", "cause", "filler", "a", "the", "to", "with", "more"):
            break
        taken.append(term)
    return taken


def _follow_up(after: list[Term]) -> list[Term]:
    return after if all(term.has(*_HARMLESS, "to", "of", "creature") for term in after) else []


def _ends_well(phrase: Term, after: list[Term], clause: Clause) -> bool:
    """Whether the rest of the clause leaves the phrase as it is, and doesn't narrow it or make it a noun."""
    rest = [term for term in after if not term.has(*_HARMLESS)]
    if isinstance(phrase.meaning, Damage) and clause.has("lasting", "critical"):
        return False
    if phrase.has("granted") and not any(term.has("cause") for term in clause.terms):
        return False
    if not rest or rest[0].has("effect", "trying") or phrase.has("order"):
        return True
    if len(rest) > 1 and rest[0].has("to", "of") and rest[1].has("creature"):
        return len(rest) == 2 or not isinstance(phrase.meaning, Change)
    if isinstance(phrase.meaning, Change):
        return rest[0].has("for") and any(term.has("unit", "end") for term in rest) and not rest[0].has("to")
    if isinstance(phrase.meaning, Damage | Ongoing):
        return rest[0].has("of", "by") and not any(
            term.has("every", "ability", "cell", "level", "count") for term in rest
        )
    if isinstance(phrase.meaning, Loss | Strike) or phrase.has("verb"):
        return not rest[0].has("of") or isinstance(phrase.meaning, Loss)
    if len(rest) == 1 and rest[0].has("creature"):
        return True
    if len(rest) > 1 and rest[0].has("count") and rest[1].has("cell"):
        return True  # It says where, as in "lands prone 5 feet away".
    in_part = rest[0].has("after") and any(term.has("body") for term in rest)
    is_a_title = clause.terms[0] is phrase and not clause.joiners and not clause.has("lasting")
    return rest[0].has("aside", "for") and not (
        in_part or is_a_title or any(term.has("feeling") for term in rest)
    )
