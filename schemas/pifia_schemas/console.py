"""The parameters and results of the methods that the GM's console uses."""

from typing import Annotated, Any, Literal

from pydantic import Field

from pifia_schemas.base import Count, Id, Model, Number
from pifia_schemas.formulas.damage import DamageText
from pifia_schemas.lang import Lang
from pifia_schemas.pack.amounts import Amount
from pifia_schemas.pack.settings import End


class Connected(Model):
    name: str | None
    applier: bool


class WorldInfo(Model):
    """`physical` says that it has a tracker. `played_at` is the `at` of its latest Resolution."""

    name: str
    clients: list[Connected]
    physical: bool = False
    played_at: str | None = None


class WorldList(Model):
    worlds: list[WorldInfo]


class Configure(Model):
    """What is absent stays as it is. The dice and the triggers are saved in the pack."""

    lang: Lang | None = None
    set_up: bool | None = None
    pack: Id | None = None
    check: Amount | None = None
    critical: End | None = None
    fumble: End | None = None


class Configuration(Model):
    """`pack` is null when `--pack` has settled it. `problem` says why the pack's file is being ignored.

    `critical` and `fumble` are null where a guard of the pack's decides, and not an end of the dice.
    `lang_chosen` is false while `lang` is only the system's.
    """

    lang: Lang
    lang_chosen: bool = True
    set_up: bool
    pack: str | None
    packs: dict[str, str]
    file: str
    problem: str | None
    removed_tables: list[str]
    check: str
    critical: End | None
    fumble: End | None


class Roster(Model):
    """The physical table's tokens, as text that only the console reads. Absent, it is only fetched."""

    text: str | None = None


ExportKind = Literal["foundry", "foundry_12", "foundry_reference", "foundry_module", "roll20"]


class ExportQuery(Model):
    kind: ExportKind


class Download(Model):
    name: str
    base64: str


class RollTablesQuery(Model):
    generation: Annotated[int, Field(ge=12)] = 13


class RollTables(Model):
    tables: list[dict[str, Any]]


class InstallQuery(Model):
    path: Annotated[str, Field(pattern=r"^[^\x00]+$")] | None = None


class Installed(Model):
    folder: str


class Shortcut(Model):
    file: str


class Fraction(Model):
    """`exact` is such as `5/36`."""

    exact: str
    value: float


class RowView(Model):
    """`chance` is null where the table's dice depend on a token."""

    key: str
    range: str
    text: str
    mechanics: str
    chance: Fraction | None


class TableQuery(Model):
    table: Id


class TableView(Model):
    """`roll` is for people, such as `d66`. `rules` says when it is chosen, what is added, and the like."""

    name: str
    roll: str
    rows: list[RowView]
    rules: str = ""


class TableDetails(TableView):
    """`on` has the triggers that may choose it. The rest is what it reads, with the tables that it leads to.

    `attributes` are those of the token that suffers it, and `other_attributes` those of the other one.
    """

    on: list[str]
    guarded: bool
    attributes: list[str]
    other_attributes: list[str]
    reads_natural: bool


class Sheet(Model):
    title: str
    headings: list[str]
    rows: list[list[str]]


class Reference(Model):
    sheets: list[Sheet]


class OddsQuery(TableQuery):
    """The weapon, and the token that suffers: a critical's target or a fumble's attacker.

    `other_attributes` are those of the other one of the two.
    """

    damage: DamageText
    hp: Number
    max_hp: Count | None = None
    attributes: dict[str, Number] = Field(default_factory=dict)
    tags: list[str] = Field(default_factory=list)
    magical: bool = False
    thrown: bool = False
    hands_full: bool = False
    other_attributes: dict[str, Number] = Field(default_factory=dict)
    weapon_type: Id | None = None
    weapon_tags: list[str] = Field(default_factory=list)
    natural: Number | None = None


class Chance(Model):
    text: str
    chance: Fraction


class Odds(Model):
    """`down` is death or 0 HP. `open` has the questions that would be left to the GM.

    `left_out` says in words what the figures don't count. `cut_off` is at most the chance of an exploding die
    or a chain of tables going on for longer than was counted.
    """

    damage: Fraction
    death: Fraction
    down: Fraction
    outcomes: list[Chance]
    open: list[Chance]
    left_out: list[str]
    cut_off: Fraction
