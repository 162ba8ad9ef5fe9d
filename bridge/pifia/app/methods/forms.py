"""Reading the pack in play as forms."""

from functools import partial

from pifia.app.application import Caller
from pifia.app.forms import row_form
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia_schemas.forms import RowQuery


def row(caller: Caller, query: RowQuery) -> Slow:
    return Slow(partial(row_form, caller.pack, query.table, query.key, caller.lang))


HANDLERS: Handlers = {"row": row}
