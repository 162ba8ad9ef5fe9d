"""What the journal keeps of one physical table."""

from collections.abc import Container
from typing import Self

from pydantic import Field

from pifia_schemas.base import Model
from pifia_schemas.errors import NotFoundError
from pifia_schemas.tokens import Token
from pifia_schemas.tracker import Board, Fighter


class Carried(Model):
    """The revision of the released roster that a tracker began with, and the offers applied to it."""

    revision: int
    offers: list[str]


class Tracker(Model):
    id: str
    name: str
    board: Board = Field(default_factory=Board)
    initiative_dice: str = "1d20"
    fighters: list[Fighter] = Field(default_factory=list)
    """In the order in which they came, the removed ones too."""
    past_initiatives: dict[str, dict[str, float]] = Field(default_factory=dict)
    """What each of the latest `end_scene` events wiped, so that undoing it can bring that back."""
    skipped: list[tuple[str, int]] = Field(default_factory=list)
    """The latest effects that found nothing to change, by Resolution and index. An undo skips them too."""
    carried: Carried | None = None
    """Set only until the first change. Until then a browser with a newer roster can still hand it over."""

    @property
    def present(self) -> list[Fighter]:
        return [fighter for fighter in self.fighters if not fighter.removed]

    def find(self, fighter_id: str, field: str) -> Fighter:
        for fighter in self.present:
            if fighter.id == fighter_id:
                return fighter
        raise NotFoundError("tracker.no_fighter", field=field)

    def changed(self, **changes: object) -> Self:
        return self.model_copy(update={"carried": None, **changes})

    def with_fighters(self, *newer: Fighter) -> Self:
        by_id = {fighter.id: fighter for fighter in newer}
        return self.changed(fighters=[by_id.get(fighter.id, fighter) for fighter in self.fighters])

    def snapshot(self, also: Container[str] = ()) -> list[Token]:
        """Those at the table, and any of the removed that are named."""
        return [
            self._token(fighter) for fighter in self.fighters if not fighter.removed or fighter.id in also
        ]

    def _token(self, fighter: Fighter) -> Token:
        cell = fighter.cell if self.board.on else None
        return Token(
            id=fighter.id,
            name=fighter.name,
            # The rules tell the living by their hit points alone.
            hp=min(fighter.hp, 0) if fighter.dead else fighter.hp,
            max_hp=fighter.max_hp,
            side=fighter.side,
            x=cell.column + 0.5 if cell else None,
            y=cell.row + 0.5 if cell else None,
            tags=fighter.tags,
            attributes=fighter.attributes,
        )
