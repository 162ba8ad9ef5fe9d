"""The pack as a whole."""

from typing import Annotated

from pydantic import Field

from pifia_schemas.base import Model
from pifia_schemas.errors import NotFoundError, suggestion
from pifia_schemas.lang import Lang
from pifia_schemas.pack import released
from pifia_schemas.pack.actions import Action
from pifia_schemas.pack.board import Board
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.questions import Options, YesOrNo
from pifia_schemas.pack.settings import Settings
from pifia_schemas.pack.tables import TRIGGERS, Row, Table
from pifia_schemas.pack.values import Name, Text, Wording
from pifia_schemas.remembered import remembered

FORMAT = 1

# Stored conditions are checked on their own. Built first, their validator is one that the pack's reuses.
Condition.model_rebuild()


class Pack(Model):
    format: Annotated[int, Field(ge=FORMAT, le=FORMAT)]
    name: Text
    settings: Settings = Field(default_factory=Settings)
    lists: dict[Name, Options] = {}
    questions: dict[Name, YesOrNo] = {}
    labels: dict[Name, Text] = Field(
        default={}, description="For list entries, items, attributes, rolls and types."
    )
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
        return self.model_copy(update={"tables": {table_id: self.tables[table_id].with_rows(rows or {})}})

    def question(self, name: str) -> YesOrNo | None:
        if name == released.FIRST_AID and name not in self.questions:
            return released.first_aid_question()
        return self.questions.get(name)

    @property
    def board_attribute(self) -> str | None:
        board = self.board
        reads_one = board.movement or any(band.divisor for band in board.aim)
        return board.attribute or (released.BOARD_ATTRIBUTE if reads_one else None)

    @property
    def board_wording(self) -> Wording:
        """What people call that attribute."""
        name = self.board.attribute or released.BOARD_ATTRIBUTE
        if name in self.labels:
            return self.labels[name]
        return Wording(en=self.label(name, "en")) if self.board.attribute else released.wording("agility")

    @remembered
    def candidates(self, trigger: str) -> list[str]:
        """The tables that a trigger tries, in order: the guarded ones, and then one that has no guard.

        Of those without, the last to claim it wins, so a pack's own beats those that it extends. A table
        whose id is the trigger's needs no `on`, but gives way to any that claims it.
        """
        tables = self.tables.items()
        guarded = [name for name, t in tables if t.is_guarded and (trigger in t.on or name == trigger)]
        claiming = [name for name, t in tables if not t.is_guarded and trigger in t.on]
        namesake = [trigger] if trigger in self.tables and trigger not in guarded else []
        return guarded + (claiming[-1:] or namesake)

    @property
    def triggers(self) -> dict[str, str]:
        """Each trigger's table of last resort."""
        return {trigger: tables[-1] for trigger in TRIGGERS if (tables := self.candidates(trigger))}

    def triggered_by(self, trigger: str) -> str:
        if tables := self.candidates(trigger):
            return tables[-1]
        raise NotFoundError("errors.no_table_for", name=trigger)
