"""The roster that the console of release 0.1 kept, in the browser and in `roster.json`."""

from typing import Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from pifia.rules.tracker.applying import within_limits
from pifia_schemas.tokens import Weapon
from pifia_schemas.tracker import Cell, Fighter, Loss, Side


class _Lenient(BaseModel):
    model_config = ConfigDict(defer_build=True)


class _Weapon(_Lenient):
    damage: str | None = None
    magical: bool | None = None
    thrown: bool | None = None

    def upgraded(self) -> Weapon:
        """That form saved formulas such as `1d8+`. One of those becomes the name, for the GM to mend."""
        try:
            return Weapon(damage=self.damage, magical=self.magical, thrown=self.thrown)
        except ValidationError:
            return Weapon(name=self.damage, magical=self.magical, thrown=self.thrown)


class _Fighter(_Lenient):
    id: str
    name: str
    side: Side
    hp: int
    max_hp: int
    column: int
    row: int
    attributes: dict[str, int]
    tags: list[str]
    weapon: _Weapon
    dead: bool
    lost: list[Loss]

    def upgraded(self) -> Fighter:
        return Fighter(
            id=self.id,
            name=self.name.strip()[:200] or "?",
            side=self.side,
            hp=within_limits(self.hp),
            max_hp=max(0, within_limits(self.max_hp)),
            cell=Cell(column=self.column, row=self.row),
            attributes={name: within_limits(value) for name, value in self.attributes.items()},
            tags=self.tags,
            weapons=[] if self.weapon == _Weapon() else [self.weapon.upgraded()],
            dead=self.dead,
            lost=self.lost,
        )


class Receipt(_Lenient):
    change: int = 0
    skipped: bool = False


class Receipts(_Lenient):
    """What the console did about one Resolution, by each effect's index."""

    id: str
    effects: dict[int, Receipt] = Field(default_factory=dict)
    declined: bool = False


class ReleasedRoster(_Lenient):
    revision: int
    fighters: list[_Fighter]
    receipts: list[Receipts]

    @classmethod
    def read(cls, text: str | None) -> Self | None:
        """None for anything else, since the `roster` method keeps any text."""
        try:
            roster = cls.model_validate_json(text or "")
            roster.upgraded()
        except ValidationError:
            return None
        return roster

    def upgraded(self) -> list[Fighter]:
        return [fighter.upgraded() for fighter in self.fighters]
