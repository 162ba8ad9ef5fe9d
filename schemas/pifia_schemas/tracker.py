"""The combat tracker of a physical table: its tokens, and the methods that read and change them."""

from typing import Annotated, Any, Literal

from pydantic import AfterValidator, Field

from pifia_schemas.base import NUMBER_LIMIT, Count, Id, Model, Number, ShortId
from pifia_schemas.dice import FormulaText
from pifia_schemas.errors import InvalidError
from pifia_schemas.protocol import Empty, TokenState
from pifia_schemas.tokens import Weapon

MAX_FIGHTERS = 200
MAX_BOARD = 40


def _not_blank(text: str) -> str:
    if not text.strip():
        raise InvalidError("tracker.blank_name")
    return text.strip()


Name = Annotated[str, Field(max_length=200), AfterValidator(_not_blank)]
Side = Literal["party", "foes"]
Initiative = Annotated[float, Field(ge=-NUMBER_LIMIT, le=NUMBER_LIMIT, allow_inf_nan=False)]
Weapons = Annotated[list[Weapon], Field(max_length=20)]
Ids = Annotated[list[Id], Field(max_length=MAX_FIGHTERS)]


class Cell(Model):
    """Counted from 0, from the top left."""

    column: Annotated[int, Field(ge=0, lt=MAX_BOARD)]
    row: Annotated[int, Field(ge=0, lt=MAX_BOARD)]


class Board(Model):
    on: bool = True
    columns: Annotated[int, Field(ge=2, le=MAX_BOARD)] = 12
    rows: Annotated[int, Field(ge=2, le=MAX_BOARD)] = 6


class Profile(Model):
    """What a creature is, apart from anything that has happened to it."""

    name: Name
    side: Side = "foes"
    max_hp: Count
    initiative_bonus: Number = 0
    attributes: dict[str, Number] = Field(default_factory=dict)
    tags: list[str] = Field(default_factory=list)
    weapons: Weapons = Field(default_factory=list)


class Loss(Model):
    """An item that a token has dropped or broken."""

    id: str
    text: str


class Fighter(Profile):
    """A token. `cell` is null until somebody places it, and a `removed` one can be put back."""

    id: Id
    hp: Number
    dead: bool = False
    initiative: Initiative | None = None
    cell: Cell | None = None
    lost: list[Loss] = Field(default_factory=list)
    removed: bool = False

    @property
    def fallen(self) -> bool:
        return self.dead or self.hp <= 0


class LibraryEntry(Model):
    """A kind of foe, which has one member, or a saved party."""

    name: Name
    members: Annotated[list[Profile], Field(min_length=1, max_length=MAX_FIGHTERS)]


class FighterView(Fighter):
    state: TokenState


class Campaign(Model):
    world: str
    name: str


class TrackerView(Model):
    """`fighters` are in turn order. `round` is 0 outside a fight, and `turn` is the latest turn's id.

    No other tracker has the same `id`, even in another data folder.
    """

    id: str
    name: str
    board: Board
    initiative_dice: str
    round: int
    turn: str | None
    active: list[str]
    up_next: str | None
    fighters: list[FighterView]
    removed: list[Fighter]
    library: list[LibraryEntry]
    campaigns: list[Campaign]


class OpenTracker(Model):
    """`name` and `starter` are for a world that has no tracker yet.

    `roster` and `queue` are what the console of release 0.1 left in the browser.
    """

    name: Name
    starter: Annotated[list[Fighter], Field(max_length=MAX_FIGHTERS)] = Field(default_factory=list)
    roster: str | None = None
    queue: list[dict[str, Any]] = Field(default_factory=list)


class Opened(Model):
    """`handed_over` says that the browser's roster and queue were this data folder's, and can be dropped."""

    handed_over: bool


class EditTracker(Model):
    """What is absent stays as it is."""

    name: Name | None = None
    board_on: bool | None = None
    columns: Annotated[int, Field(ge=2, le=MAX_BOARD)] | None = None
    rows: Annotated[int, Field(ge=2, le=MAX_BOARD)] | None = None
    initiative_dice: FormulaText | None = None


class AddFighters(Model):
    """Adds `count` of each. The first gets this `id` and the next `id-2`, so a repeat adds nobody."""

    id: ShortId
    members: Annotated[list[Profile], Field(min_length=1, max_length=MAX_FIGHTERS)]
    count: Annotated[int, Field(ge=1, le=50)] = 1


class EditFighter(Model):
    """What is absent stays as it is, each attribute included. Hit points change only through events.

    `forget` may name `initiative`, `cell`, `attributes.NAME` and `lost.ID`.
    """

    id: Id
    name: Name | None = None
    side: Side | None = None
    max_hp: Count | None = None
    initiative_bonus: Number | None = None
    initiative: Initiative | None = None
    cell: Cell | None = None
    attributes: dict[str, Number] = Field(default_factory=dict)
    tags: list[str] | None = None
    weapons: Weapons | None = None
    forget: list[str] = Field(default_factory=list)


class FighterIds(Model):
    ids: Ids


class LibraryName(Model):
    name: str


METHODS: dict[str, tuple[type[Model], type[Model]]] = {
    "open_tracker": (OpenTracker, Opened),
    "tracker": (Empty, TrackerView),
    "edit_tracker": (EditTracker, Empty),
    "add_fighters": (AddFighters, Empty),
    "edit_fighter": (EditFighter, Empty),
    "remove_fighters": (FighterIds, Empty),
    "return_fighters": (FighterIds, Empty),
    "roll_initiative": (FighterIds, Empty),
    "save_to_library": (LibraryEntry, Empty),
    "drop_from_library": (LibraryName, Empty),
}
