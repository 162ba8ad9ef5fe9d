"""Taking a table's rows through the stages."""

from collections.abc import Callable, Mapping
from copy import deepcopy
from dataclasses import dataclass
from functools import cache
from itertools import chain

from pifia.importing.suggesting import spans
from pifia.importing.suggesting.clauses import clauses
from pifia.importing.suggesting.definitions import Definitions
from pifia.importing.suggesting.findings import Finding, Reader
from pifia.importing.suggesting.grammar import parsed
from pifia.importing.suggesting.lexicon import language_of
from pifia.importing.suggesting.meanings import See
from pifia.importing.suggesting.names import Names
from pifia.importing.suggesting.proposals import Proposal, RowWords, Suggestion, TableWords
from pifia.importing.suggesting.steps import Writer, guard_of
from pifia.importing.suggesting.terms import Term, tagged
from pifia.importing.suggesting.tidying import speaks_of_rules, tidied
from pifia.importing.suggesting.voices import Voice, voice
from pifia.importing.suggesting.words import LONGEST_SENTENCE, sentences
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.values import key_range

LONGEST_TEXT = 2000
"""In characters. A longer row is left unread as a whole, since its end may take back what its start says."""
_MOST_FINDINGS = 12  # With four steps at most for each, they fit in a row.


@dataclass(frozen=True)
class _Reading:
    part: spans.Part
    row: RowWords
    words: list[Term]
    """Before the grammar joined any."""
    terms: list[Term]
    findings: list[Finding]

    @property
    def text(self) -> str:
        return self.row.name if self.part == "name" else self.row.text


class Suggester:
    """Proposes steps for one pack. `tables` has the names, by id, of tables that are about to join it."""

    def __init__(self, pack: Pack, tables: Mapping[str, str] | None = None) -> None:
        self._names = Names(pack, tables or {})

    def suggest(self, table: TableWords) -> dict[str, Suggestion]:
        """What each row's words ask for, by the row's key."""
        lang = language_of(row.text[:LONGEST_TEXT] or row.name[:LONGEST_TEXT] for row in table.rows.values())
        readings = {key: self._read_row(row, table, lang) for key, row in table.rows.items()}
        speaking = voice(table, ((reading.terms, reading.findings) for reading in readings.values()))
        # A row that sends one on may not be sent to, so that no choice of proposals makes a loop.
        ends = [key_range(key) for key, reading in readings.items() if not _sends_on(reading)]
        relays = [key_range(key) for key, reading in readings.items() if _sends_on(reading)]

        def can_be_seen(total: int) -> bool:
            return any(total in totals for totals in ends) and not any(total in totals for totals in relays)

        seen = cache(can_be_seen)
        return {key: self._suggestion(reading, table, speaking, seen) for key, reading in readings.items()}

    def _read_row(self, row: RowWords, table: TableWords, lang: Lang) -> _Reading:
        """A name is mostly for show, so it counts only where the text has no word of rules, read or not."""
        reading = self._read("text", row, table, lang)
        if row.name and len(row.text) <= LONGEST_TEXT and not speaks_of_rules(reading.terms):
            named = self._read("name", row, table, lang)
            if named.findings and all(term.has("effect", "lasting") for term in named.terms):
                return named
        return reading

    def _read(self, part: spans.Part, row: RowWords, table: TableWords, lang: Lang) -> _Reading:
        text = row.name if part == "name" else row.text
        said = sentences(text) if len(text) <= LONGEST_TEXT else []
        if any(len(sentence) > LONGEST_SENTENCE for sentence in said):
            said = []
        words = [tagged(sentence, self._names.words[lang], lang) for sentence in said]
        terms = [parsed(sentence, self._names) for sentence in words]
        instant = frozenset(map(self._names.condition, ("prone", "disarmed", "exhaustion")))
        findings = Reader(table.kind, instant).read([clauses(sentence) for sentence in terms])
        return _Reading(part, row, [*chain(*words)], [*chain(*terms)], findings)

    def _suggestion(
        self, reading: _Reading, table: TableWords, speaking: Voice, can_be_seen: Callable[[int], bool]
    ) -> Suggestion:
        findings = tidied(reading.findings, reading.words, reading.terms, self._names, speaking)
        proposals: list[Proposal] = []
        read: list[Term] = []
        must_hit = any(term.has("to_hit", "on_a_hit") for term in reading.words)
        for group in _groups(findings):
            terms = _read_from(group)
            where = spans.covered(terms, reading.part, reading.text)
            effect = group[0].effect
            if isinstance(effect, See):
                if group[0].scope.check or not can_be_seen(effect.row) or any(each.see for each in proposals):
                    continue
                proposals.append(Proposal([], where, see={"row": effect.row} | guard_of(group[0])))
            else:
                writer = Writer(table, speaking, Definitions(self._names), must_hit)
                steps = deepcopy(writer.steps(group))
                if not steps:
                    continue
                proposals.append(Proposal(steps, where, writer.definitions.needs))
            read += terms
        unread = spans.left_over(read, reading.terms, reading.part, reading.text)
        if reading.part == "name":
            unread = spans.left_over([], [], "text", reading.row.text)
        return Suggestion(proposals, unread)


def _sends_on(reading: _Reading) -> bool:
    return any(isinstance(finding.effect, See) for finding in reading.findings)


def _groups(findings: list[Finding]) -> list[list[Finding]]:
    """The findings of each proposal. All that hangs on one check goes together."""
    groups: dict[int, list[Finding]] = {}
    for finding in findings[:_MOST_FINDINGS]:
        groups.setdefault((finding.scope.check or finding.terms[0]).start, []).append(finding)
    return list(groups.values())


def _read_from(findings: list[Finding]) -> list[Term]:
    scopes = [term for finding in findings for term in (finding.scope.check, finding.scope.guard) if term]
    return [*scopes, *(term for finding in findings for term in finding.terms)]
