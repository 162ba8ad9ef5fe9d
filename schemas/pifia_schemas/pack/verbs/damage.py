from collections.abc import Iterator, Sequence
from typing import Literal, Self

from pydantic import Field, model_validator

from pifia_schemas.errors import InvalidError
from pifia_schemas.formulas.damage import shared_out
from pifia_schemas.lang import Message
from pifia_schemas.pack.amounts import (
    MAX_TIMES,
    Amount,
    Multiplier,
    formula,
    never_positive,
)
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Name
from pifia_schemas.pack.verbs.base import Named, Rolled, Touches, Verb, Words
from pifia_schemas.pack.verbs.stage import Part, Stage


class Damage(Verb):
    """Deals an `amount`, or else the hit's ordinary damage multiplied by `times`, and then `plus`."""

    do: Literal["damage"]
    times: Multiplier = 1
    plus: Amount | None = None
    amount: Amount | None = Field(
        default=None, description="The whole of it, in place of `times` and `plus`."
    )
    type: Name | None = Field(default=None, description="Such as `fire`. It is otherwise the weapon's.")
    implied: bool = Field(default=False, description="Dealt only while `settings.implied_damage` is on.")
    ordinary: bool | None = Field(default=None, description="It stands in for the game's own damage roll.")

    @model_validator(mode="after")
    def _one_way(self) -> Self:
        if self.amount is not None and (self.times != 1 or self.plus is not None):
            raise InvalidError("pack.amount_or_times")
        return self

    @property
    def _multiplies_the_hit(self) -> bool:
        return self.amount is None and self.times != 0

    @property
    def _is_ordinary(self) -> bool:
        if self.ordinary is not None:
            return self.ordinary
        references = formula(self.amount or self.plus or 0).references
        return self._multiplies_the_hit or "damage" in references or "weapon.max" in references

    def run(self, stage: Stage) -> None:
        total, from_the_hit = self._times_and_plus(stage) if self.amount is None else self._amount(stage)
        if total <= 0:
            return
        # What comes from the hit keeps the hit's types, in the same proportions.
        share = min(total, sum(part.amount for part in from_the_hit))
        parts = _in_proportion(share, [part.amount for part in from_the_hit], from_the_hit) if share else []
        parts.append(Part(total - share, stage.weapon_type()))
        stage.hurt([Part(total, self.type)] if self.type else parts, ordinary=self._is_ordinary)

    def _times_and_plus(self, stage: Stage) -> tuple[int, list[Part]]:
        """The total, and the parts of it that come from the hit."""
        times, total, parts = min(stage.roll("times"), MAX_TIMES), 0, []
        if times > 0:
            hit = stage.hit(with_modifiers=stage.settings.multiply == "dice" and times > 1)

            def multiplied(amount: int, modifier: int) -> int:
                return amount + max(0, amount - modifier) * (times - 1)

            total = multiplied(hit.total, sum(hit.modifiers))
            weights = [multiplied(part.amount, m) for part, m in zip(hit.parts, hit.modifiers, strict=True)]
            parts = _in_proportion(total, weights, hit.parts)
        return total + (stage.roll("plus") if self.plus else 0), parts

    def _amount(self, stage: Stage) -> tuple[int, list[Part]]:
        total = stage.roll("amount")
        of_the_hit = formula(self.amount or 0).only_terms(lambda term: "damage" in term.references)
        if not of_the_hit.references:
            return total, []
        share, hit = total if of_the_hit.throws_dice else stage.work_out(of_the_hit), stage.hit()
        return total, _in_proportion(max(0, share), [part.amount for part in hit.parts], hit.parts)

    def describe(self, words: Words) -> str:
        if self._multiplies_the_hit:
            count = self.times if isinstance(self.times, int) else f"({words.formula(self.times)})"
            what = words.say("damage_times", count=count)
            what += f" + {words.formula(self.plus)}" if self.plus else ""
            if self.type:
                what = words.say("typed_hit", what=what, type=words.label(self.type))
        else:
            amount = self.amount or self.plus or 0
            key = "damage_equal_to" if formula(amount).references else "damage_own"
            kind = words.label(self.type or "")
            what = words.say(f"typed_{key}" if self.type else key, dice=words.formula(amount), type=kind)
        return words.say("takes", what=what)

    def formulas(self, settings: Settings) -> dict[str, Rolled]:
        formulas = {"amount": Rolled("amount", self.amount)} if self.amount else {}
        formulas["times"] = Rolled("times", self.times)
        if self.plus:
            formulas["plus"] = Rolled("bonus", self.plus, shared=True)
        return formulas

    def names(self) -> Iterator[Named]:
        if self.type:
            yield Named("type", "type", self.type)

    def touches(self, settings: Settings) -> Touches:
        return Touches(reads=["damage"] if self._multiplies_the_hit else [], changes=["hp"])

    def is_switched_off(self, settings: Settings) -> bool:
        return self.implied and not settings.implied_damage

    def warnings(self) -> Iterator[tuple[str, Message]]:
        if self.plus and self.plus != "0" and never_positive(self.plus):
            yield "plus", Message("pack.negative_plus")
        elif not self._multiplies_the_hit and never_positive(self.amount or self.plus or 0):
            yield "amount" if self.amount else "times", Message("pack.no_damage")


def _in_proportion(total: int, weights: list[int], typed: Sequence[Part]) -> list[Part]:
    return [Part(share, part.type) for share, part in zip(shared_out(total, weights), typed, strict=True)]
