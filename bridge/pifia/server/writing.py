"""Turning a result into JSON a little at a time, since it may list thousands of conditions or effects."""

from collections.abc import Iterable, Iterator

from pydantic_core import to_json

from pifia.app.offloading import Steps
from pifia_schemas.base import Model

_LONG_LISTS = {
    "Scene": "bearers",
    "TokenState": "conditions",
    "History": "resolutions",
    "FeedPage": "entries",
}
"""By the model's name, as the console's models are loaded only when it asks for one."""


def write_and_empty(result: Model) -> Steps[bytes]:
    """The result's list is emptied as it is written, because freeing it all at once would take as long."""
    field = _LONG_LISTS.get(type(result).__name__)
    if field is None:
        return to_json(result)
    rest = to_json(result, exclude={field})[1:-1]
    return (yield from write_list(field, _taken_from(getattr(result, field)), rest))


def write_list(field: str, items: Iterable[Model], other_fields: bytes = b"") -> Steps[bytes]:
    written = []
    for item in items:
        written.append((yield from write_and_empty(item)))
        yield
    return b'{"%b":[%b]%b}' % (field.encode(), b",".join(written), other_fields and b"," + other_fields)


def _taken_from(items: list[Model]) -> Iterator[Model]:
    items.reverse()
    while items:
        yield items.pop()
