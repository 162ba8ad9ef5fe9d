"""Importing one file, and what came of it, in forms that are short to compare."""

from dataclasses import dataclass

import pytest

from pifia.importing import import_tables
from pifia_schemas.errors import InvalidError


@dataclass
class Reading:
    tables: list[tuple[str, str, dict[str, str]]]
    """Each one's name, dice, and texts by range."""
    notices: list[str]

    @property
    def rows(self):
        ((_, _, rows),) = self.tables
        return rows

    @property
    def dice(self):
        ((_, dice, _),) = self.tables
        return dice


def read(name, content, **options):
    notices = []
    data = content.encode() if isinstance(content, str) else content
    tables = import_tables([(name, data)], notices, **options).tables.values()
    return Reading(
        [(t["name"], t["roll"], {key: row["text"] for key, row in t["rows"].items()}) for t in tables],
        [notice.say("en") for notice in notices],
    )


def refusal(name, content):
    with pytest.raises(InvalidError) as raised:
        read(name, content)
    return str(raised.value)
