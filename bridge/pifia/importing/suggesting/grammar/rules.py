"""Rules that join a run of terms into one.

A pattern is a regular expression whose letters are tags, so `count type? damage` fits "2d6 fire damage".
`any` is any term, and `unknown` a word that the lexicon lacks.
"""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pifia.importing.suggesting.lexicon import Tags
from pifia.importing.suggesting.meanings import Check, Effect, Guard, Lasting, Meaning
from pifia.importing.suggesting.names import Names
from pifia.importing.suggesting.terms import Term

VERBS = ("be", "undergo", "cause", "roll", "pass", "fail", "lose", "enter", "drop", "throw", "regain")
_SPECIAL = {"any": r"(?:\S+\s)", "unknown": r"(?:,,\s)"}
_ROLES = {Check: "trying", Lasting: "lasting", Guard: "guard"}


@dataclass(frozen=True)
class Run:
    """The terms that a pattern fitted."""

    terms: Sequence[Term]
    names: Names

    def has(self, *tags: str) -> bool:
        return any(term.has(*tags) for term in self.terms)

    def values(self, tag: str) -> list[str]:
        return [term.tags[tag] for term in self.terms if tag in term.tags]

    def value(self, tag: str) -> str | None:
        return next(iter(self.values(tag)), None)

    def __getitem__(self, tag: str) -> str:
        """The value of a tag that the pattern requires."""
        return self.values(tag)[0]

    def term(self, meaning: Meaning | None = None, **tags: str | None) -> Term:
        """The one term that takes the run's place, with these tags unless they are None."""
        own: Tags = {tag: value for tag, value in tags.items() if value is not None}
        if meaning:
            own[_ROLES.get(type(meaning), "effect")] = ""
        return Term(own, self.terms[0].start, self.terms[-1].end, meaning)

    def clause(self, meaning: Effect | Check, **tags: str | None) -> Term:
        """The same for a run that has its own verb, whose person it keeps.

        The tag `whose` names who suffers it, and `done` says that the verb's subject does it to another.
        """
        verb = next((term for term in self.terms if term.has("second", "third", "gerund")), None)
        forms = {tag: "" for tag in ("second", "third", "gerund") if verb and verb.has(tag)}
        return self.term(meaning, **forms | {"verb": ""} | tags)


Builder = Callable[[Run], Term | None]


class Rule:
    """A builder may return None, to leave a run as it is."""

    def __init__(self, pattern: str, build: Builder) -> None:
        spelt = re.sub("[a-z_]+", lambda tag: _SPECIAL.get(tag[0], rf"(?:(?=\S*,{tag[0]},)\S+\s)"), pattern)
        self._pattern = re.compile(rf"(?<!\S)(?:{spelt})", re.VERBOSE)
        self._build = build

    def apply(self, terms: list[Term], line: str, names: Names) -> list[Term] | None:
        """The terms with each run joined, or None if there is none. `line` is the terms, `written`."""
        joined: list[Term] = []
        done = 0
        for found in self._pattern.finditer(line):
            first = line.count(" ", 0, found.start())
            last = first + found[0].count(" ")
            term = self._build(Run(terms[first:last], names))
            if term:
                joined += [*terms[done:first], term]
                done = last
        return joined + terms[done:] if joined else None


def written(terms: Sequence[Term]) -> str:
    """The terms as patterns see them."""
    return "".join(f",{','.join(term.tags)}, " for term in terms)


class Rules(list[Rule]):
    """Rules in the order that they are tried. Calling it makes a decorator that adds one for each pattern."""

    def __call__(self, *patterns: str) -> Callable[[Builder], Builder]:
        def add(build: Builder) -> Builder:
            self.extend(Rule(pattern, build) for pattern in patterns)
            return build

        return add
