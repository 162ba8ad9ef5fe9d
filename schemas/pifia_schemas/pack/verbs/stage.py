"""What a verb can read and do while it runs."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, Protocol

from pifia_schemas.base import ItemChange
from pifia_schemas.formulas import Expression
from pifia_schemas.pack.guards import Role
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.values import Wording

Keep = Literal["max", "min"]
Moment = Literal["turn_start", "turn_end"]


class Part(NamedTuple):
    """Some damage of one type. None is no type, or one that isn't known."""

    amount: int
    type: str | None = None


class Hit(NamedTuple):
    """The hit's ordinary damage. `modifiers` is what each part adds to its dice, or 0 unless asked for."""

    total: int
    parts: Sequence[Part]
    modifiers: Sequence[int]


@dataclass
class Terms:
    """How a condition is put on, with every amount worked out."""

    value: int | None = None
    turns: int | None = None
    ends: Moment = "turn_end"
    counted_by: Role | None = None
    until: str | None = None
    seconds: int | None = None
    detail: str | None = None
    detail_name: Wording | None = None
    attributes: dict[str, int] = field(default_factory=dict)


class Stage(Protocol):
    """One step's view of the game. All of it is about the step's subject.

    Reading something that is unknown stops the step, and it starts again once the GM has answered. So a verb
    does all its reading before anything else. Its rolls are remembered, and come out the same next time.
    """

    @property
    def settings(self) -> Settings: ...

    # Reading

    def roll(self, key: str) -> int:
        """The total of one of the step's `formulas`."""

    def roll_twice(self, key: str, keep: Keep) -> int:
        """The higher or the lower of two throws, for advantage. A total from real dice is the one kept."""

    def work_out(self, formula: Expression) -> int:
        """The value of a formula that throws no dice."""

    def hp(self) -> int: ...

    def max_hp(self) -> int: ...

    def missing_hp(self) -> int:
        """How much healing there is room for."""

    def hp_and_max(self) -> tuple[int, int]:
        """Asks for both at once."""

    def hit(self, *, with_modifiers: bool = False) -> Hit: ...

    def weapon_type(self) -> str | None:
        """It never asks: damage lands even if nobody knows its type."""

    def advantage(self, roll: str) -> int:
        """1 for advantage on a roll of that name, −1 for disadvantage, and 0 for neither or both."""

    def detail(self, source: str) -> tuple[str | None, Wording | None]:
        """A pick from one of the pack's lists, or the token in that role: its id and its name."""

    # Doing

    def hurt(self, parts: Sequence[Part], *, ordinary: bool) -> None: ...

    def heal(self, amount: int, *, excess: int) -> None: ...

    def kill(self) -> None: ...

    def put_on(self, condition: str, terms: Terms) -> None: ...

    def take_off(self, condition: str, value: int | None) -> None: ...

    def change_attribute(self, name: str, delta: int) -> None: ...

    def lose_item(self, name: str, change: ItemChange, cells: int | None, by: Role | None) -> None: ...

    def settle_check(self, name: str | None, total: int, goal: int, margin: int) -> None:
        """Tells the result, ends what lasted until such a roll, and has the margin's branch played next."""

    def roll_on(self, table: str, add: int) -> None:
        """Has the rows that it lands on played next."""

    def tell_gm(self, text: Wording) -> None: ...
