"""Steps, guards and formulas in words. Each verb says its own part: this joins them into sentences."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pifia_schemas.formulas import Comparison, Expression
from pifia_schemas.formulas.printing import in_words
from pifia_schemas.formulas.tree import Chain, Negated, Node, Number
from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.guards import FACTS, Guarded, OpenFact, read_entry
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.tables import RowCheck
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.base import Verb, Who
from pifia_schemas.text.phrases import counted, listed, sentence, signed

_UNCONTRACTED = re.compile(r"\b(a|de) el\b")
_COMPARED = {"<": "under", "<=": "at_most", ">": "over", ">=": "at_least", "==": "equal", "!=": "unequal"}


@dataclass(frozen=True)
class Describer:
    """The `Words` that verbs are described with."""

    pack: Pack
    lang: Lang
    subject: str = "subject"
    """The key of the words for whom steps act on, unless they name another."""
    check: RowCheck | None = None
    roles: str = ""
    """Where `attacker` isn't one, the prefix of the keys for what it is instead."""

    @property
    def settings(self) -> Settings:
        return self.pack.settings

    def say(self, key: str, /, **args: object) -> str:
        own = self.roles + key
        said = say(self.lang, f"describe.{own if own in catalogue('describe') else key}", **args)
        # Joining phrases can leave "a el" or "de el", which Spanish writes as one word.
        return _UNCONTRACTED.sub(r"\1l", said) if self.lang == "es" else said

    def text(self, wording: Wording) -> str:
        return wording.say(self.lang)

    def label(self, name: str) -> str:
        return self.pack.label(name, self.lang)

    def who(self, who: Who | None) -> str:
        return self.say(who or self.subject)

    def either(self, phrases: Sequence[str]) -> str:
        return listed(self.lang, phrases, "or")

    def name_of(self, kind: str, name: str) -> str:
        named = self.pack.tables.get(name) if kind == "table" else self.pack.conditions.get(name)
        return named.name.say(self.lang) if named else name

    def options(self, list_name: str) -> str | None:
        picked = self.pack.lists.get(list_name)
        if picked is None:
            return None
        options = listed(self.lang, map(self.label, picked.options), "or")
        return f"{picked.die}: {options}" if picked.picked_by == "dice" else options

    # Formulas

    def formula(self, amount: int | str) -> str:
        return self.expression(formula(amount))

    def expression(self, read: Expression) -> str:
        return read.words(self._reference)

    def _reference(self, name: str) -> str:
        holder, _, attribute = name.partition(".")
        if holder not in ("self", "attacker", "target"):
            return self.say(f"ref_{name.replace('.', '_')}")
        if attribute not in ("hp", "max_hp"):
            return self.say(f"of_{holder}", what=self.label(attribute))
        what = self.say(f"ref_{attribute}")
        return self.say(
            f"of_{holder}", what=what if holder == "self" else self.say("ref_anothers", what=what)
        )

    def signed(self, amount: int | str) -> str:
        """Such as `+2`, `−1d4`, `− their luck` or `+(10 + their level)`."""
        read = formula(amount)
        if not read.references and not read.dice:
            return signed(read.value)
        words = (
            self.expression(read).replace("-", "−", 1) if read.text.startswith("-") else self.expression(read)
        )
        if isinstance(read.tree, Chain) and read.tree.is_sum:
            return f"+({words})"
        first = read.tree.first if isinstance(read.tree, Chain) else read.tree
        sign, rest = (words[0], words[1:]) if isinstance(first, Negated) else ("+", words)
        return f"{sign} {rest}" if rest[0].isalpha() and read.references else sign + rest

    def counted(self, unit: str, amount: int | str) -> str:
        read = formula(amount)
        return counted(self.lang, unit, read.text if read.plain else f"({self.expression(read)})")

    # Steps

    def steps(self, steps: Sequence[Verb]) -> str:
        return " ".join(map(sentence, self._clauses(steps)))

    def branch(self, steps: Sequence[Verb], who: Who | None) -> str:
        return "; ".join(replace(self, subject=who or self.subject)._clauses(steps)) or self.say("nothing")

    def _clauses(self, steps: Sequence[Verb]) -> Iterator[str]:
        """Neighbours that have the same subject and guards share one."""
        played = [step for step in steps if not step.is_switched_off(self.settings)]
        last_if: list[str] = []
        for _, alike in groupby(played, key=lambda s: (s.who, s.has_subject, s.any_of, s.all_of, s.unless)):
            first, *others = alike
            phrases = [step.describe(self) for step in (first, *others)]
            clause = "; ".join(phrases)
            if first.has_subject:
                clause = f"{self.who(first.who)} {listed(self.lang, phrases)}"
            if last_if and (first.any_of, first.all_of, first.unless) == ([], [], last_if):
                yield self.say("otherwise", clause=clause)
            else:
                yield self.guarded(first, clause)
            last_if = [] if first.unless or first.all_of else first.any_of

    # Guards

    def guarded(self, guard: Guarded, clause: str) -> str:
        if wanted := self.wanted(guard):
            clause = self.say("if", facts=wanted, clause=clause)
        if guard.unless:
            clause = self.say(
                "unless", facts=listed(self.lang, map(self.fact, guard.unless), "or"), clause=clause
            )
        return clause

    def wanted(self, guard: Guarded, besides: str = "") -> str:
        """Its `if` and its `all`, after anything that must hold `besides`."""
        facts = [besides] if besides else []
        facts += map(self.fact, guard.all_of)
        if guard.any_of:
            either = listed(self.lang, map(self.fact, guard.any_of), "or")
            facts.append(f"({either})" if facts and len(guard.any_of) > 1 else either)
        return listed(self.lang, facts) if facts else ""

    def fact(self, entry: str) -> str:
        match read_entry(entry):
            case Comparison() as compared if multiple := _asks_for_a_multiple(compared):
                return self.say("is_multiple", left=in_words(multiple[0], self._reference), right=multiple[1])
            case Comparison() as compared:
                left, right = self.expression(compared.left), self.expression(compared.right)
                return self.say(f"is_{_COMPARED[compared.operator]}", left=left, right=right)
            case OpenFact(holder, kind, name):
                who = self.say({"self": "subject", "weapon": "the_weapon"}.get(holder, holder))
                words = {"condition": self.name_of("condition", name), "type": self.label(name), "tag": name}
                return self.say(f"has_{kind}", who=who, name=words[kind])
            case "check_failed" if self.check:
                attribute, goal = self.label(self.check.attribute), self.formula(self.check.at_least)
                return self.say(entry, dice=self.formula(self.settings.check), attribute=attribute, n=goal)
            case "check_failed":
                return self.say("the_check_fails")
        question = None if entry in FACTS else self.pack.question(entry)
        return question.yes.say(self.lang) if question else self.say(entry.replace(".", "_"))


def _asks_for_a_multiple(compared: Comparison) -> tuple[Node, int] | None:
    """The two halves of `@natural % 11 == 0`, which is how a pack says "doubles"."""
    match compared.left.tree, compared.operator, compared.right.tree:
        case Chain(first=first, rest=(("%", Number(value=divisor)),)), "==", Number(value=0):
            return first, divisor
    return None
