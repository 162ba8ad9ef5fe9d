"""Writing findings as a pack's steps."""

from collections.abc import Sequence
from dataclasses import dataclass

from pifia.importing.suggesting.definitions import Definitions
from pifia.importing.suggesting.findings import Finding
from pifia.importing.suggesting.meanings import (
    Change,
    Check,
    Damage,
    Fate,
    Guard,
    Loss,
    Ongoing,
    Reroll,
    State,
    Strike,
)
from pifia.importing.suggesting.proposals import TableWords
from pifia.importing.suggesting.voices import Voice
from pifia_schemas.pack.loading import Document

_OTHER = {"attacker": "target", "target": "attacker"}


@dataclass(frozen=True)
class Writer:
    """Writes the steps of one proposal."""

    table: TableWords
    voice: Voice
    definitions: Definitions
    must_hit: bool
    """Whether the row has a stray attack rolled afresh."""

    def steps(self, findings: Sequence[Finding]) -> list[Document]:
        """For one finding, or for all that hang on one check."""
        check = findings[0].scope.check
        if check and isinstance(check.meaning, Check):
            return self._checked(check.meaning, findings)
        return self._plain(findings[0])

    def _plain(self, finding: Finding, subject: str | None = None) -> list[Document]:
        """`subject` is whom a step acts on if it names nobody, where that is not the table's `who`."""
        who = self.voice[finding.mention]
        extra = ({} if who == (subject or self.table.who) else {"who": who}) | guard_of(finding)
        if who not in _OTHER and self.must_hit:
            extra["all" if "if" in extra else "if"] = [self.definitions.hit()]
        return [step | extra for step in self._steps(finding, who)]

    def _checked(self, check: Check, findings: Sequence[Finding]) -> list[Document]:
        """One check with all that follows it. If Pifia can't roll it, the GM is asked how it went."""
        roller = self.voice[findings[0].roller or ""]
        # A formula can't refer to an attribute that has a hyphen in its id.
        if check.attribute and check.dc and "-" not in check.attribute:
            step: Document = {"do": "check", "name": check.attribute, "add": f"@self.{check.attribute}"}
            step |= {"at_least": check.dc} | ({} if roller == self.table.who else {"who": roller})
            for finding in findings:
                step.setdefault("passed" if finding.scope.passed else "failed", []).extend(
                    self._plain(finding, roller)
                )
            return [step]
        if any(self.voice[finding.mention] != roller for finding in findings):
            return []  # A question is asked of the step's own subject.
        fails = self.definitions.failure(check)
        steps = []
        for finding in findings:
            for step in self._plain(finding):
                key = "unless" if finding.scope.passed else "all" if "if" in step else "if"
                steps.append(step | {key: [*step.get(key, []), fails]})
        return steps

    def _steps(self, finding: Finding, who: str) -> list[Document]:
        match finding.effect:
            case Damage(keys):
                if "type" in keys:
                    self.definitions.label(keys["type"])
                return [{"do": "damage", **keys}]
            case Strike():
                return [{"do": "damage"}]
            case Fate(step):
                return [step]
            case Reroll(table, times):
                return [{"do": "table", "name": table or self.table.table_id}] * times
            case Loss() as loss:
                return self._weapon_lost(loss, finding, who)
        return self._lasting(finding, who)

    def _lasting(self, finding: Finding, who: str) -> list[Document]:
        names, effect = self.definitions.names, finding.effect
        bleeding = names.condition("bleeding")
        keys: Document
        match effect:
            case State(name) if name == names.condition("disarmed"):
                return self._weapon_lost(Loss("dropped"), finding, who)
            # A value is thrown once, so dice that are due on each turn need a condition of their own.
            case State(name, value) if name == bleeding and value and not value.isdecimal():
                keys = {"name": self.definitions.ongoing(Ongoing(value, "bleed"))}
            case State(name, value):
                needs_one = name in names.with_a_value and not names.pack.conditions[name].merges
                keys = {"name": self.definitions.state(name)} | _value(value or ("1" if needs_one else None))
            case Ongoing(amount, "bleed") if bleeding in names.with_a_value and amount.isdecimal():
                keys = {"name": bleeding} | _value(amount)
            case Ongoing():
                keys = {"name": self.definitions.ongoing(effect)}
            case Change(how, what) if (
                finding.permanent and how[0] in "+-" and set(what) <= set(names.attributes)
            ):
                return [{"do": "attribute", "name": name, "add": _figure(how.lstrip("+"))} for name in what]
            case Change():
                keys = {"name": self.definitions.change(effect)} | effect.ending
            case _:
                return []
        return [{"do": "condition", **keys, **self._endings(finding, who)}]

    def _weapon_lost(self, loss: Loss, finding: Finding, who: str) -> list[Document]:
        step: Document = {"do": "item", "name": self.definitions.label("weapon"), "change": loss.change}
        step |= {"cells": _figure(loss.cells)} if loss.cells else {}
        step |= {"by": _OTHER[who]} if loss.change == "taken" and who in _OTHER else {}
        disarmed = self.definitions.names.condition("disarmed")
        if disarmed not in self.definitions.names.pack.conditions:
            return [step]
        return [step, {"do": "condition", "name": disarmed, **self._endings(finding, who)}]

    def _endings(self, finding: Finding, who: str) -> Document:
        if not finding.lasting:
            return {}
        keys, counter = finding.lasting.keys, self.voice.get(finding.lasting.counted_by or "", who)
        return keys | ({"counted_by": counter} if counter != who and "turns" in keys else {})


def guard_of(finding: Finding) -> Document:
    guard = finding.scope.guard.meaning if finding.scope.guard else None
    return {"if" if guard.holds else "unless": [guard.fact]} if isinstance(guard, Guard) else {}


def _figure(amount: str) -> int | str:
    return int(amount) if amount.removeprefix("-").isdecimal() else amount


def _value(amount: str | None) -> Document:
    return {"value": _figure(amount)} if amount else {}
