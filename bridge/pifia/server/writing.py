"""Turning a result into JSON a little at a time, since it may list thousands of conditions."""

from pydantic_core import to_json

from pifia.app.offloading import Steps
from pifia_schemas.base import Model
from pifia_schemas.protocol import Scene, TokenState


def write_and_empty(result: Model) -> Steps[bytes]:
    """The result's list is emptied as it is written, because freeing it all at once would take as long."""
    match result:
        case Scene():
            return (yield from _with_list(result, "bearers"))
        case TokenState():
            return (yield from _with_list(result, "conditions"))
    return to_json(result)


def _with_list(result: Model, field: str) -> Steps[bytes]:
    items, written = getattr(result, field), []
    items.reverse()
    while items:
        written.append((yield from write_and_empty(items.pop())))
        yield
    rest = to_json(result, exclude={field})
    return b'{"%b":[%b],%b' % (field.encode(), b",".join(written), rest.removeprefix(b"{"))
