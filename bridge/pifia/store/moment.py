"""A world as one event finds it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pifia.rules.pace import Pause
from pifia.store.world import WorldStore

Loaded = dict[object, Any]
"""Models, by the whole row that each was read from. No write outdates them, so moments can share them."""


@dataclass(frozen=True)
class Moment(WorldStore):
    """It runs each query once and reads each row once, so it must be dropped before anything is written.

    The rules ask afresh for each token and each effect. Undoing a blow to 200 tokens would otherwise
    read that blow, with all its effects, 200 times.
    """

    pause: Pause
    """It is called before each query and each row."""
    loaded: Loaded
    _rows: dict[object, list[Any]] = field(default_factory=dict)

    def _sql(self, sql: str, *args: object) -> list[Any]:
        self.pause()
        if (sql, args) not in self._rows:
            self._rows[sql, args] = super()._sql(sql, *args)
        return self._rows[sql, args]

    def _load(self, load: Callable[..., Any], row: tuple[Any, ...]) -> Any:
        self.pause()
        if row not in self.loaded:
            self.loaded[row] = load(self.journal, *row)
        return self.loaded[row]
