"""Trying a table out before it is played."""

from pifia_schemas.base import Id, Model
from pifia_schemas.console import Odds, OddsQuery
from pifia_schemas.forms import RowDraft


class DraftOddsQuery(OddsQuery):
    """With `key` and `row`, the odds are as if that row had been saved."""

    key: Id | None = None
    row: RowDraft | None = None


METHODS: dict[str, tuple[type[Model], type[Model]]] = {"odds": (DraftOddsQuery, Odds)}
