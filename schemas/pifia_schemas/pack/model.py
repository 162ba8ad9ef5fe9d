"""The pack as a whole."""

from typing import Annotated, Literal

from pydantic import Field

from pifia_schemas.base import Model, Number, Positive
from pifia_schemas.dice import MAX_SIDES, FormulaText
from pifia_schemas.errors import NotFoundError, suggestion
from pifia_schemas.lang import Lang
from pifia_schemas.pack.combat import Action, Board, Condition
from pifia_schemas.pack.tables import TRIGGERS, Row, Table
from pifia_schemas.pack.values import Name, Text

FORMAT = 1


class End(Model):
    """The `width` highest or lowest naturals of the attack's dice."""

    end: Literal["high", "low"]
    width: Positive = 1

    def of(self, naturals: range) -> range:
        return naturals[-self.width :] if self.end == "high" else naturals[: self.width]


class Half(Model):
    of: Literal["current", "max"] = "current"
    at_least_damage: bool = False


class Settings(Model):
    check: FormulaText = Field(default="2d6", description="The dice that a check adds to its attribute.")
    critical: End = Field(default_factory=lambda: End(end="high"))
    fumble: End = Field(default_factory=lambda: End(end="low"))
    implied_damage: bool = Field(default=True, description="Rows that name no damage still deal the hit's.")
    multiply: Literal["all", "dice"] = Field(default="all", description="What damage multipliers apply to.")
    half: Half = Field(default_factory=Half)


class Options(Model):
    """A list to pick from. Its name is the name of the roll, or of the question."""

    options: Annotated[list[Name], Field(min_length=1, max_length=MAX_SIDES)]
    picked_by: Literal["dice", "gm"] = "dice"


class Chance(Model):
    roll: FormulaText
    at_least: Number


class YesOrNo(Model):
    """A fact about a step's subject. The GM is asked, unless a `chance` settles it."""

    text: Text = Field(description="The question. `{token}` stands for the subject's name.")
    yes: Text = Field(description="What the tables say for yes, such as `the limb is severed`.")
    chance: Chance | None = None


class Pack(Model):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    name: Text
    settings: Settings = Field(default_factory=Settings)
    lists: dict[Name, Options] = {}
    questions: dict[Name, YesOrNo] = {}
    labels: dict[Name, Text] = Field(default={}, description="For list entries, items and attributes.")
    conditions: dict[Name, Condition] = {}
    actions: dict[Name, Action] = {}
    board: Board = Field(default_factory=Board)
    tables: dict[Name, Table] = {}

    def label(self, name: str, lang: Lang) -> str:
        return self.labels[name].say(lang) if name in self.labels else name.replace("_", " ")

    def table(self, table_id: str) -> Table:
        if table_id not in self.tables:
            hint = suggestion(table_id, self.tables)
            raise NotFoundError("errors.no_table", field="table", name=table_id, hint=hint)
        return self.tables[table_id]

    def excerpt(self, table_id: str | None = None, rows: dict[str, Row] | None = None) -> "Pack":
        """The pack with no tables, or with only these rows of one."""
        if table_id is None:
            return self.model_copy(update={"tables": {}})
        whole = self.tables[table_id]
        table = Table(name=whole.name, roll=whole.roll, who=whole.who, rows=rows or {})
        return self.model_copy(update={"tables": {table_id: table}})

    @property
    def triggers(self) -> dict[str, str]:
        """Each attack's table. The last to claim one gets it, so a pack's own beat those that it extends."""
        claimed = {trigger: table_id for table_id, table in self.tables.items() for trigger in table.on}
        return {t: claimed.get(t, t) for t in TRIGGERS if t in claimed or t in self.tables}

    def triggered_by(self, trigger: str) -> str:
        if table_id := self.triggers.get(trigger):
            return table_id
        raise NotFoundError("errors.no_table_for", name=trigger)
