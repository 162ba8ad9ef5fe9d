"""Steps, guards and formulas in words. Each verb says its own part: this joins them into sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby

from pifia_schemas.formulas import Comparison, Expression
from pifia_schemas.formulas.tree import Chain, Negated
from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.guards import FACTS, Guarded, OpenFact, read_entry
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.tables import RowCheck
from pifia_schemas.pack.values import Wording
from pifia_schemas.pack.verbs.base import Verb, Who
from pifia_schemas.text.phrases import counted, listed, sentence, signed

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
        return say(self.lang, f"describe.{own if own in catalogue('describe') else key}", **args)

    def text(self, wording: Wording) -> str:
        return wording.say(self.lang)

    def label(self, name: str) -> str:
        return self.pack.label(name, self.lang)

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
        what = self.say(f"ref_{attribute}") if attribute in ("hp", "max_hp") else self.label(attribute)
        return self.say(f"of_{holder}", what=what)

    def signed(self, amount: int | str) -> str:
        """Such as `+2`, `−1d4` or `+(10 + their level)`."""
        read = formula(amount)
        if not read.references and not read.dice:
            return signed(read.value)
        words = (
            self.expression(read).replace("-", "−", 1) if read.text.startswith("-") else self.expression(read)
        )
        if isinstance(read.tree, Chain) and read.tree.is_sum:
            return f"+({words})"
        first = read.tree.first if isinstance(read.tree, Chain) else read.tree
        return words if isinstance(first, Negated) else f"+{words}"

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
                clause = f"{self.say(first.who or self.subject)} {listed(self.lang, phrases)}"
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

    def wanted(self, guard: Guarded) -> str:
        """Its `if` and its `all`."""
        facts = [self.fact(entry) for entry in guard.all_of]
        if guard.any_of:
            either = listed(self.lang, map(self.fact, guard.any_of), "or")
            facts.append(f"({either})" if facts and len(guard.any_of) > 1 else either)
        return listed(self.lang, facts) if facts else ""

    def fact(self, entry: str) -> str:
        match read_entry(entry):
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
