"""What one event does to one token's hit points."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from pifia_schemas.base import NUMBER_LIMIT
from pifia_schemas.effects import DamagePart, HpEffect
from pifia_schemas.formulas.damage import shared_out
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.verbs.stage import Part
from pifia_schemas.tokens import Token
from pifia_schemas.unchecked import unchecked


@dataclass(slots=True)
class HpChange:
    token: Token
    before: int | None
    after: int | None
    dealt: dict[str | None, int] = field(default_factory=dict)
    """By type, before it is capped."""
    healed: int = 0
    amount: int = 0
    ordinary: bool = False
    max_hp: int | None = None
    """Where healing stops."""
    excess: int = 0
    """The healing that the maximum left unused."""

    def hurt(self, parts: Iterable[Part], *, ordinary: bool) -> None:
        """Damage stops at 0 HP, and does nothing to a token that is below it."""
        for whole, kind in parts:
            # With the hit points unknown the amount is also the change, which an ack must be able to repeat.
            amount = whole if self.after is not None else min(whole, NUMBER_LIMIT - self.amount)
            self.dealt[kind] = self.dealt.get(kind, 0) + amount
            self.amount += amount
            if self.after is not None:
                self.after -= min(amount, max(self.after, 0))
        self.ordinary |= ordinary

    def heal(self, amount: int, max_hp: int | None = None, excess: int = 0) -> None:
        assert self.before is not None, "healing reads the hit points first"
        assert self.after is not None
        amount = min(amount, NUMBER_LIMIT - self.healed)
        self.max_hp = self.token.max_hp if max_hp is None else max_hp
        self.healed += amount
        self.excess += excess
        self.after += amount
        # Healing starts from 0, so any damage past that is dropped here, or a client would count it again.
        self.amount = self.before - self.after

    def effect(self, pack: Pack, lang: Lang) -> HpEffect:
        return unchecked(HpEffect)(
            token=self.token.id,
            token_name=self.token.label,
            text=self._say(pack, lang),
            amount=self.amount,
            delta=-self.amount if self.before is None or self.after is None else self.after - self.before,
            before=self.before,
            after=self.after,
            max_hp=self.max_hp,
            excess=self.excess or None,
            ordinary=self.ordinary,
            parts=[unchecked(DamagePart)(amount=amount, type=kind) for kind, amount in self._parts().items()],
        )

    def _parts(self) -> dict[str | None, int]:
        """Healing is a negative part with no type, beside as much of each type of damage as still counts."""
        if not self.healed:
            return self.dealt
        shares = shared_out(self.amount + self.healed, list(self.dealt.values())) if self.dealt else []
        parts = {kind: share for kind, share in zip(self.dealt, shares, strict=True) if share}
        return parts | {None: parts.get(None, 0) - self.healed}

    def _say(self, pack: Pack, lang: Lang) -> str:
        """It leaves the totals out: players see it, and a monster's HP is the GM's secret."""
        name, total, sentences = self.token.label, sum(self.dealt.values()), []
        typed = [(amount, pack.label(kind, lang)) for kind, amount in self.dealt.items() if kind]
        if typed:
            types = typed[0][1] if len(self.dealt) == 1 else ", ".join(f"{n} {kind}" for n, kind in typed)
            sentences.append(say(lang, "play.hp_typed", token=name, amount=total, types=types))
        elif total:
            sentences.append(say(lang, "play.hp", token=name, amount=total))
        if self.healed:
            sentences.append(say(lang, "play.hp_back", token=name, amount=self.healed))
        return " ".join(sentences)
