"""Reading instances a page at a time, as they stood at the start, while events go on changing them.

A second connection would give that too, but a journal in memory or in a browser can have only one.
"""

from collections.abc import Iterable, Iterator

from pifia.store.journal import Journal
from pifia_schemas.errors import JournalError

Row = tuple[int, str]
"""An instance's format and its body."""

_PAGE = 100
_ROWS = "SELECT place, format, body FROM instances"


class LateReading:
    """Its journal knows of it until it is dropped."""

    def __init__(self, journal: Journal, places: list[int]) -> None:
        self._journal, self._places = journal, places
        journal.late_readings[self] = {}

    def __iter__(self) -> Iterator[Row]:
        for start in range(0, len(self._places), _PAGE):
            old_rows = self._journal.late_readings.get(self)
            if old_rows is None:
                raise JournalError("errors.just_restored")
            page = self._places[start : start + _PAGE]
            found = self._journal.rows(f"{_ROWS} WHERE place IN ({','.join('?' * len(page))})", *page)
            rows = {place: (format_, body) for place, format_, body in found}
            yield from (old_rows.get(place) or rows[place] for place in page)


def before_changing(journal: Journal, world: str, instance_ids: Iterable[str]) -> None:
    key = journal.key_of(world)
    for instance_id in instance_ids:
        for place, format_, body in journal.rows(f"{_ROWS} WHERE world = ? AND id = ?", key, instance_id):
            for old_rows in journal.late_readings.values():
                old_rows.setdefault(place, (format_, body))
