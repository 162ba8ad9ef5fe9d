"""From a row's words to the steps that they ask for."""

import re
from collections.abc import Mapping

from pifia.importing.suggesting.proposals import (
    Kind,
    Proposal,
    RowWords,
    Span,
    Suggestion,
    TableWords,
    accepted,
    needed,
)
from pifia_schemas.pack import Pack

__all__ = [
    "Kind",
    "Proposal",
    "RowWords",
    "Span",
    "Suggester",
    "Suggestion",
    "TableWords",
    "accepted",
    "needed",
]


class Suggester:
    """Proposes steps for one pack. `tables` has the names, by id, of tables that are about to join it."""

    def __init__(self, pack: Pack, tables: Mapping[str, str] | None = None) -> None:
        self._pack = pack

    def suggest(self, table: TableWords) -> dict[str, Suggestion]:
        """What each row's words ask for, by the row's key."""
        return {key: self._row(row.text, table) for key, row in table.rows.items()}

    def _row(self, text: str, table: TableWords) -> Suggestion:
        proposals, unread = [], []
        for sentence in re.finditer(r"[^.\s][^.]*", text):
            span = Span("text", *sentence.span())
            said = re.fullmatch(r"(you are|the target is) (?:knocked )?(\w+)", sentence[0].lower())
            if said and said[2] in self._pack.conditions:
                who = "attacker" if said[1] == "you are" else "target"
                step = {"do": "condition", "name": said[2]} | ({} if who == table.who else {"who": who})
                proposals.append(Proposal([step], [span]))
            else:
                unread.append(span)
        return Suggestion(proposals, unread)
