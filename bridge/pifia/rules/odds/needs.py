"""What a table or a condition reads of the weapon and of each token, following all that it leads to."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from pifia.rules.running.guards import row_check_rolls
from pifia.rules.running.rolls import guard_rolls, step_rolls
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack, names
from pifia_schemas.pack.amounts import formula
from pifia_schemas.pack.guards import ROLES, Guarded, OpenFact, Role, read_entry
from pifia_schemas.pack.tables import RowCheck
from pifia_schemas.pack.verbs.base import Rolled, Verb
from pifia_schemas.trying import Needs, TokenNeeds

STANDS_IN_FOR: dict[Literal["nearest_ally", "behind_target"], Role] = {
    "nearest_ally": "attacker",
    "behind_target": "target",
}
"""Whose stated values each bystander has."""


class _Cast(NamedTuple):
    """Who `self`, `attacker` and `target` are, somewhere among the steps."""

    subject: str
    attacker: str = "attacker"
    target: str = "target"

    def find(self, who: str | None) -> str:
        if who is None or who == "self":
            return self.subject
        return {"attacker": self.attacker, "target": self.target}.get(who, who)


def table_needs(pack: Pack, table_id: str, lang: Lang) -> Needs:
    who = pack.table(table_id).who
    return _Reading(pack).starting_at("table", table_id, _Cast(who)).needs(who, lang)


def condition_needs(pack: Pack, condition: str, lang: Lang) -> Needs:
    """Of one that the attacker has put on the target."""
    return _Reading(pack).starting_at("condition", condition, _Cast("target")).needs("target", lang)


@dataclass
class _Reading:
    pack: Pack
    found: dict[tuple[str, str, str], None] = field(default_factory=dict)
    """Whose, what kind of thing, and its name, in the order in which they came up."""
    reached: dict[tuple[str, str, _Cast], None] = field(default_factory=dict)
    """The tables and conditions that it leads to. Each is read once for each cast."""

    def starting_at(self, kind: str, name: str, cast: _Cast) -> "_Reading":
        self.reached[kind, name, cast] = None
        done = 0
        while fresh := list(self.reached)[done:]:
            done += len(fresh)
            for its_kind, its_name, its_cast in fresh:
                (self._table if its_kind == "table" else self._condition)(its_name, its_cast)
        return self

    def _note(self, whose: str, kind: str, name: str = "") -> None:
        self.found[whose, kind, name] = None

    def _table(self, table_id: str, cast: _Cast) -> None:
        table = self.pack.tables[table_id]
        self._references([*table.formula.references, *formula(table.add).references], cast)
        for row in table.rows.values():
            if row.see:
                self._guard(row.see, cast, row.check)
            self._steps(row.steps, cast, row.check)

    def _condition(self, name: str, cast: _Cast) -> None:
        rule, cast = self.pack.conditions[name], cast._replace(target=cast.subject)
        for amount in (*rule.modifiers.values(), *(amount for _, amount in rule.recovery or ())):
            self._references(formula(amount).references, cast)
        for steps in rule.hooks().values():
            self._steps(steps, cast, None)

    def _steps(self, steps: Sequence[Verb], outer: _Cast, check: RowCheck | None) -> None:
        for step in steps:
            cast = outer._replace(subject=outer.find(step.who))
            self._note(cast.subject, "acted_on")
            self._guard(step, cast, check)
            self._rolls(step_rolls(self.pack, step), cast)
            if "attribute.max_hp" in step.touches(self.pack.settings).reads:
                self._note(cast.subject, "max_hp")
            for _, kind, name in step.names():
                if kind == "table" or (kind == "condition" and step.puts_on):
                    self.reached[kind, name, cast] = None
                elif kind == "condition":
                    self._note(cast.subject, "condition", name)
            for branch in step.branches().values():
                self._steps(branch, cast, check)

    def _guard(self, guard: Guarded, cast: _Cast, check: RowCheck | None) -> None:
        self._rolls(guard_rolls(self.pack, guard), cast)
        for _, _, entry in guard.entries():
            match read_entry(entry):
                case OpenFact(holder, kind, name):
                    self._note(cast.find(holder), kind, name)
                case "check_failed" if check:
                    self._note(cast.subject, "attribute", check.attribute)
                    self._rolls(row_check_rolls(self.pack, check), cast)
                case "weapon.magical" | "weapon.thrown" | "attacker.hands_full" | "target.hands_full":
                    holder, _, kind = entry.partition(".")
                    self._note(cast.find(holder), kind)

    def _rolls(self, rolls: Iterable[tuple[str, Rolled]], cast: _Cast) -> None:
        for _, rolled in rolls:
            self._references(formula(rolled.formula).references, cast)

    def _references(self, references: Iterable[str], cast: _Cast) -> None:
        for reference in references:
            holder, _, name = reference.partition(".")
            if reference == "natural":
                self._note("weapon", "natural")
            elif holder in ("self", *ROLES):
                kind = name if name in ("hp", "max_hp") else "attribute"
                self._note(cast.find(holder), kind, name)

    def _named(self, kind: str, *holders: str) -> list[str]:
        return list(
            dict.fromkeys(name for whose, its, name in self.found if its == kind and whose in holders)
        )

    def needs(self, who: Role, lang: Lang) -> Needs:
        pack = self.pack

        def of(role: Role) -> TokenNeeds:
            holders = [role, *(bystander for bystander, like in STANDS_IN_FOR.items() if like == role)]
            return TokenNeeds(
                max_hp=bool(self._named("max_hp", *holders)),
                hands_full=bool(self._named("hands_full", *holders)),
                attributes={name: pack.label(name, lang) for name in self._named("attribute", *holders)},
                tags=self._named("tag", *holders),
                conditions={n: pack.conditions[n].name.say(lang) for n in self._named("condition", role)},
            )

        return Needs(
            who=who,
            attacker=of("attacker"),
            target=of("target"),
            bystanders=[bystander for bystander in STANDS_IN_FOR if self._named("acted_on", bystander)],
            magical=bool(self._named("magical", "weapon")),
            thrown=bool(self._named("thrown", "weapon")),
            natural=bool(self._named("natural", "weapon")),
            weapon_tags=self._named("tag", "weapon"),
            damage_types={name: pack.label(name, lang) for name in names.damage_types(pack)},
        )
