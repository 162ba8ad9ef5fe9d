"""The scene that odds are counted for, and what they report of it."""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Literal, NamedTuple

from pifia.rules.case import Case, Turn
from pifia.rules.draft import Draft
from pifia.rules.hit_points import HpChange
from pifia.rules.instances import Instance
from pifia.rules.odds.needs import table_needs
from pifia.rules.odds.shortcuts import with_shortcuts
from pifia.rules.running.attempt import Attempt
from pifia.rules.running.rolls import Rolls
from pifia.rules.running.runner import Runner
from pifia.rules.state import Record, State
from pifia.rules.tables import first_task, open_case
from pifia_schemas.console import Chance, OddsQuery
from pifia_schemas.effects import AttributeEffect, ConditionEffect, DeathEffect, Effect, ItemEffect
from pifia_schemas.events import RollEvent
from pifia_schemas.formulas import Thrown
from pifia_schemas.formulas.damage import typed_damage
from pifia_schemas.formulas.expression import Expression, of_tree
from pifia_schemas.formulas.tree import Extreme
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack, places
from pifia_schemas.pack.conditions import Blockable
from pifia_schemas.pack.guards import ROLES, Role
from pifia_schemas.pack.names import with_only_tables_for
from pifia_schemas.pack.parts import triggers_of
from pifia_schemas.pack.verbs.base import Rolled
from pifia_schemas.pack.verbs.stage import Keep
from pifia_schemas.text.phrases import listed
from pifia_schemas.text.views import fraction
from pifia_schemas.tokens import Token, Weapon
from pifia_schemas.trying import Duellist, DuelOdds, Harm

Damage = tuple[int, int]
"""To the attacker and to the target, in the order of `ROLES`."""

_HIT_LANDS = "hit lands"
"""An outcome: the target takes the hit's ordinary damage, or something that stands in for it."""


class _Fall(NamedTuple):
    """An outcome: the token with this id is killed outright, or is `down` by any means."""

    how: Literal["death", "down"]
    token: str


@dataclass(frozen=True)
class _Said:
    """An outcome in words that don't vary with the dice. An `open` one is a question for the GM."""

    text: str
    open: bool = False
    condition: str | None = None


class Duel:
    """An attacker and a target on an empty board: there is no ally or bystander to hit."""

    def __init__(self, pack: Pack, query: OddsQuery, lang: Lang, other: Duellist | None = None) -> None:
        self._subject, self._lang = pack.table(query.table).who, lang
        needed = with_only_tables_for(pack, [query.table], {}, [])
        tables = {name: with_shortcuts(table) for name, table in needed.tables.items()}
        self.pack = needed.model_copy(update={"tables": tables})
        self._event = _attack(query, self._subject, other, lang)
        self._table = query.table
        self._is_critical = any(trigger.endswith("critical") for trigger in triggers_of(pack, query.table))

    def runner(self) -> Runner:
        draft = Draft(self._event, _EmptyWorld(), self.pack, lambda formula: Thrown(0), self._lang, 1, {})
        case = open_case(draft, self._event)
        attempt = Attempt.at(case, draft)
        attempt.rolls = _UnnamedRolls(case.progress, draft)
        return Runner(attempt, [first_task(case)])

    def results(self, attempt: Attempt, *, hp_is_final: bool) -> tuple[Damage, tuple[Hashable, ...]]:
        """The damage that a task has dealt, before it stops at 0 HP, and its outcomes."""
        damage, outcomes = {"attacker": 0, "target": 0}, list[Hashable]()
        for effect in attempt.draft.effects:
            if not isinstance(effect, HpChange):
                outcomes += self._outcomes(effect)
            elif effect.healed:
                outcomes.append(_Said(say(self._lang, "play.heals", token=effect.token.label)))
            else:
                damage[effect.token.id] += effect.amount
                if effect.ordinary and effect.token.id == "target":
                    outcomes.append(_HIT_LANDS)
        for token in self._event.tokens if hp_is_final else ():
            hp = attempt.facts.known_hp(token)
            if hp is not None and hp <= 0:
                outcomes.append(_Fall("down", token.id))
        if attempt.draft.notes or attempt.draft.warnings or attempt.missing:
            outcomes += map(_Said, (*attempt.draft.notes, *attempt.draft.warnings))
            outcomes += (_Said(missing.text, open=True) for missing in attempt.missing.values())
        return (damage["attacker"], damage["target"]), tuple(dict.fromkeys(outcomes))

    def _outcomes(self, effect: Effect) -> Iterator[Hashable]:
        lang, name = self._lang, effect.token_name
        match effect:
            case DeathEffect():
                yield from (_Fall("death", effect.token), _Fall("down", effect.token))
            case ConditionEffect(op="add"):
                condition = self.pack.conditions[effect.condition].name
                yield _Said(
                    say(lang, "play.condition_add", token=name, condition=condition),
                    condition=effect.condition,
                )
            case ItemEffect():
                yield _Said(
                    say(
                        lang,
                        f"play.item_{effect.change}",
                        token=name,
                        item=self.pack.label(effect.item, lang),
                    )
                )
            case AttributeEffect():
                yield _Said(effect.text)

    def odds(
        self, damage: Sequence[Fraction], outcomes: dict[Hashable, Fraction], cut_off: Fraction
    ) -> DuelOdds:
        said = [(outcome, chance) for outcome, chance in outcomes.items() if isinstance(outcome, _Said)]
        said.sort(key=lambda item: -item[1])
        harm = [self._harm(role, dealt, outcomes) for role, dealt in zip(ROLES, damage, strict=True)]
        own, other = harm if self._subject == "attacker" else reversed(harm)
        assert own.down is not None, "the query always has the subject's hit points"
        harmed = [each for each in (own, other) if each.damage.value or each.death.value]
        # Where a question is open or the count was cut short, the hit may yet land.
        unsettled = cut_off + sum(chance for outcome, chance in said if outcome.open)
        lacks_hit = self._is_critical and outcomes.get(_HIT_LANDS, 0) + unsettled < 1
        return DuelOdds(
            damage=own.damage,
            death=own.death,
            down=own.down,
            harm=harmed or [own],
            outcomes=[Chance(text=o.text, chance=fraction(chance)) for o, chance in said if not o.open],
            open=[Chance(text=o.text, chance=fraction(chance)) for o, chance in said if o.open],
            left_out=list(self._left_out([outcome for outcome, _ in said], harmed, lacks_hit, cut_off)),
            cut_off=fraction(cut_off),
        )

    def _harm(self, role: Role, damage: Fraction, outcomes: dict[Hashable, Fraction]) -> Harm:
        death = fraction(outcomes.get(_Fall("death", role), Fraction()))
        down = fraction(outcomes.get(_Fall("down", role), Fraction()))
        is_known = self._event.tokens[ROLES.index(role)].hp is not None
        return Harm(who=role, damage=fraction(damage), death=death, down=down if is_known else None)

    def _left_out(
        self, outcomes: list[_Said], harmed: list[Harm], lacks_hit: bool, cut_off: Fraction
    ) -> Iterator[str]:
        lang, needs = self._lang, table_needs(self.pack, self._table, self._lang)
        for harm in harmed:
            if harm.down is None:
                yield say(lang, f"reference.left_out_hp_of_{harm.who}")
        if lacks_hit:
            yield say(lang, "reference.left_out_hit")
        if borne := dict.fromkeys([*needs.attacker.conditions.values(), *needs.target.conditions.values()]):
            yield say(lang, "reference.left_out_borne", conditions=listed(lang, borne, "or"))
        rules = (self.pack.conditions[outcome.condition] for outcome in outcomes if outcome.condition)
        if acting := dict.fromkeys(
            rule.name.say(lang) for rule in rules if rule.hooks() or rule.removal_hurts
        ):
            yield say(lang, "reference.left_out_later", conditions=listed(lang, acting))
        if any(outcome.open for outcome in outcomes):
            yield say(lang, "reference.left_out_questions")
        steps = [step for place, step, _ in places.steps(self.pack) if place[0] == "tables"]
        if any(step.who in ("nearest_ally", "behind_target") for step in steps):
            yield say(lang, "reference.left_out_bystanders")
        if self._event.weapon.known_type or any(
            kind == "type" for step in steps for _, kind, _ in step.names()
        ):
            yield say(lang, "reference.left_out_resistances")
        if cut_off:
            yield say(lang, "reference.left_out_cut_off", odds=max(1, int(1 / cut_off)))


def _attack(query: OddsQuery, subject: str, other: Duellist | None, lang: Lang) -> RollEvent:
    max_hp = max(0, query.hp) if query.max_hp is None else query.max_hp
    known = {"hp": query.hp, "max_hp": max_hp, "attributes": query.attributes, "tags": query.tags}
    others: dict[str, object] = {"attributes": query.other_attributes}
    if other:
        others = dict(other) | {"attributes": query.other_attributes | other.attributes}
    tokens = [
        Token(id=role, name=say(lang, f"cli.{role}"), side=role, hands_full=query.hands_full).model_copy(
            update=known if role == subject else others
        )
        for role in ROLES
    ]
    # Types don't change amounts, so the damage is thrown as one part.
    weapon = Weapon(
        damage=typed_damage(query.damage).whole.text,
        type=Weapon(damage=query.damage, type=query.weapon_type).known_type,
        tags=query.weapon_tags,
        magical=query.magical,
        thrown=query.thrown,
    )
    return RollEvent(
        event_id="odds",
        table=query.table,
        attacker="attacker",
        target="target",
        tokens=tokens,
        weapon=weapon,
        natural=query.natural,
    )


class _UnnamedRolls(Rolls):
    """No real dice come here, so rolls need no names of their own."""

    def name(self, key: str, wanted: str) -> str:
        return self.progress.names.setdefault(key, wanted)

    def twice(self, key: str, wanted: str, dice: Expression, token: str | None, keep: Keep) -> int:
        """As one throw, which has 20 totals to try where two d20 have 400."""
        return self.total(key, wanted, of_tree(Extreme(keep, (dice.tree, dice.tree))), token)

    def reserve(self, scope: str, place: str, step: object) -> None:
        pass

    def reserve_one(self, key: str, rolled: Rolled) -> None:
        pass


class _EmptyWorld(State):
    def last_seq(self) -> int:
        return 0

    def turn(self, order: str | None = None) -> Turn:
        return Turn(active=[], started=0, recovering=[])

    def turn_left_by(self, seq: int) -> Turn | None:
        return None

    def conditions(self, token: str | None = None) -> list[Instance]:
        return []

    def blocker(self, token: str, ability: Blockable) -> Instance | None:
        return None

    def instance(self, instance_id: str) -> Instance | None:
        return None

    def record(self, resolution_id: str) -> Record | None:
        return None

    def answers(self, resolution_id: str) -> list[Record]:
        return []

    def case(self, case_id: str) -> Case | None:
        return None

    def asked_by(self, question_id: str) -> str | None:
        return None
