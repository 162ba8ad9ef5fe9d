"""A world as one event finds it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from pifia.rules.state import Record
from pifia.store.world import T, WorldStore

_TOKENS_SEARCHED_FOR = 8


@dataclass(frozen=True)
class Moment(WorldStore):
    """It reads each condition and each record once, so it must be dropped before anything is written.

    The rules ask afresh for each token and each effect. Undoing a blow to 200 tokens would otherwise
    read that blow, with all its effects, 200 times.
    """

    _by_query: dict[object, list[Any]] = field(default_factory=dict)
    _by_row: dict[object, Any] = field(default_factory=dict)
    _searched_for: set[str] = field(default_factory=set)

    def hp_history(self, token: str, start: int) -> list[Record]:
        """Past a few tokens, reading everybody's history once is quicker than another search for each."""
        if len(self._searched_for) < _TOKENS_SEARCHED_FOR:
            self._searched_for.add(token)
        if token in self._searched_for:
            return super().hp_history(token, start)
        return [it for it in self._hp_records(start) if it.resolution.undoes or it.effects_on(token)]

    def _loaded(self, load: Callable[..., T], sql: str, *args: object) -> list[T]:
        if (sql, args) not in self._by_query:
            self._by_query[sql, args] = [self._load_once(load, row) for row in self._sql(sql, *args)]
        return self._by_query[sql, args].copy()

    def _load_once(self, load: Callable[..., T], row: tuple[object, ...]) -> T:
        if row not in self._by_row:
            self._by_row[row] = load(self.journal, *row)
        loaded: T = self._by_row[row]
        return loaded
