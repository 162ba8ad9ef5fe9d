"""What a token's conditions come to, taken together."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, field

from pifia.rules.instances import Instance
from pifia_schemas.lang import Lang
from pifia_schemas.protocol import ActiveCondition, Bearer, Can, TokenState
from pifia_schemas.unchecked import unchecked


def abilities(blocked: Collection[str]) -> Can:
    return Can(move="move" not in blocked, attack="attack" not in blocked, act="act" not in blocked)


def totals_of(borne: Sequence[Instance | ActiveCondition]) -> tuple[dict[str, int], list[str], list[str]]:
    """The modifiers in force, and the rolls that have advantage and disadvantage."""
    modifiers: dict[str, int] = {}
    for condition in borne:
        for name, amount in condition.modifiers.items():
            modifiers[name] = modifiers.get(name, 0) + amount
    advantage = dict.fromkeys(roll for condition in borne for roll in condition.advantage)
    disadvantage = dict.fromkeys(roll for condition in borne for roll in condition.disadvantage)
    return modifiers, list(advantage), list(disadvantage)


@dataclass
class Tally:
    """Takes one token's instances one at a time, oldest first, so that a caller can pause between them."""

    lang: Lang
    _name: str = ""
    _conditions: list[ActiveCondition] = field(default_factory=list)
    _blocked: set[str] = field(default_factory=set)
    _causes: list[str] = field(default_factory=list)

    def add(self, instance: Instance) -> None:
        self._name = instance.token_name
        self._conditions.append(_as_shown(instance, self.lang))
        self._blocked.update(instance.rule.blocks)
        self._causes += (dose.cause for dose in instance.doses if dose.cause)

    def state(self) -> TokenState:
        modifiers, advantage, disadvantage = totals_of(self._conditions)
        return TokenState(
            conditions=self._conditions,
            can=abilities(self._blocked),
            modifiers=modifiers,
            advantage=advantage,
            disadvantage=disadvantage,
        )

    def bearer(self, token: str) -> Bearer:
        causes = list(dict.fromkeys(self._causes))
        return Bearer(token=token, name=self._name, causes=causes, **dict(self.state()))


def _as_shown(instance: Instance, lang: Lang) -> ActiveCondition:
    turns, seconds, until = instance.endings
    return unchecked(ActiveCondition)(
        condition=instance.condition,
        instance=instance.id,
        turns=turns,
        detail=instance.detail,
        text=instance.say(lang),
        hidden=instance.hidden,
        healable=bool(instance.took),
        value=instance.value,
        status=instance.rule.status,
        seconds=seconds,
        until=until,
        modifiers=instance.modifiers,
        advantage=list(instance.advantage),
        disadvantage=list(instance.disadvantage),
    )
