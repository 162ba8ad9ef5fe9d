"""Exact odds, by running the real engine once for every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from functools import cache

from pifia.rules import State, resolve
from pifia_schemas.console import Chance, Odds, OddsQuery
from pifia_schemas.dice import Formula
from pifia_schemas.effects import AttributeEffect, ConditionEffect, Effect, HpEffect, ItemEffect, Resolution
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import RollEvent
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.steps import ROLES
from pifia_schemas.text.views import fraction
from pifia_schemas.tokens import Token, Weapon

MAX_RUNS = 200_000
_MAX_WORK = 500_000


class Tally:
    """Iterate over it to do the work, a run at a time, so that a server can serve others in between."""

    def __init__(self, pack: Pack, empty: State, query: OddsQuery, lang: Lang) -> None:
        self._pack, self._empty, self._lang = pack, empty, lang
        self._subject = pack.table(query.table).who
        self._event = _attack(query, self._subject, lang)
        self._ways = cache(_chances)
        self._damage = self._death = self._down = Fraction()
        self._outcomes: dict[str, Fraction] = defaultdict(Fraction)
        self._open: dict[str, Fraction] = defaultdict(Fraction)

    def __iter__(self) -> Iterator[None]:
        scripts: list[list[int]] = [[]]
        for _ in range(MAX_RUNS):
            self._count(*self._run(scripts))
            if not scripts:
                return
            yield
        raise InvalidError("errors.odds_too_long")

    def _run(self, scripts: list[list[int]]) -> tuple[Resolution, Fraction]:
        """Plays a script of totals. Past its end, each roll takes one total and queues the others."""
        script, played, chance = scripts.pop(), list[int](), Fraction(1)

        def throw(formula: Formula) -> tuple[list[int], int]:
            nonlocal chance
            ways = self._ways(formula)
            if len(played) == len(script):
                first, *others = ways
                scripts.extend([*played, total] for total in reversed(others))
                script.append(first)
            played.append(script[len(played)])
            chance *= ways[played[-1]]
            return [], played[-1]

        return resolve(self._pack, self._empty, self._event, throw, self._lang).resolution, chance

    def _count(self, resolution: Resolution, chance: Fraction) -> None:
        own = [effect for effect in resolution.effects if effect.token == self._subject]
        hurt = [effect for effect in own if isinstance(effect, HpEffect)]
        dies = any(effect.kind == "death" for effect in own)
        self._damage += chance * sum(effect.amount for effect in hurt)
        self._death += chance * dies
        self._down += chance * (dies or any(e.after is not None and e.after <= 0 for e in hurt))
        for outcome in dict.fromkeys(filter(None, map(self._outcome, resolution.effects))):
            self._outcomes[outcome] += chance
        for question in resolution.questions:
            self._open[question.text] += chance

    def _outcome(self, effect: Effect) -> str | None:
        """In words that don't vary with the dice."""
        lang, name = self._lang, effect.token_name
        match effect:
            case ConditionEffect(op="add"):
                return say(
                    lang,
                    "play.condition_add",
                    token=name,
                    condition=self._pack.conditions[effect.condition].name,
                )
            case ItemEffect():
                return say(
                    lang, f"play.item_{effect.change}", token=name, item=self._pack.label(effect.item, lang)
                )
            case AttributeEffect():
                return effect.text
        return None

    def odds(self) -> Odds:
        def ranked(chances: dict[str, Fraction]) -> list[Chance]:
            return [
                Chance(text=t, chance=fraction(c)) for t, c in sorted(chances.items(), key=lambda i: -i[1])
            ]

        return Odds(
            damage=fraction(self._damage),
            death=fraction(self._death),
            down=fraction(self._down),
            outcomes=ranked(self._outcomes),
            open=ranked(self._open),
        )


def _chances(formula: Formula) -> dict[int, Fraction]:
    if formula.work > _MAX_WORK:
        raise InvalidError("errors.odds_too_long")
    outcomes = formula.outcomes
    return {total: Fraction(ways, outcomes) for total, ways in formula.ways().items()}


def _attack(query: OddsQuery, subject: str, lang: Lang) -> RollEvent:
    """A duel on an empty board: there is no ally or bystander to hit."""
    max_hp = max(0, query.hp) if query.max_hp is None else query.max_hp
    known = {"hp": query.hp, "max_hp": max_hp, "attributes": query.attributes, "tags": query.tags}
    tokens = [
        Token(id=role, name=say(lang, f"cli.{role}"), side=role, hands_full=query.hands_full).model_copy(
            update=known if role == subject else {}
        )
        for role in ROLES
    ]
    weapon = Weapon(damage=query.damage, magical=query.magical, thrown=query.thrown)
    return RollEvent(
        event_id="odds", table=query.table, attacker="attacker", target="target", tokens=tokens, weapon=weapon
    )
