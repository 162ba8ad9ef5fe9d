"""The pack's summary, which every tabletop asks for when it connects."""

from functools import partial
from itertools import islice

from pifia.app.application import Caller
from pifia.app.offloading import Slow
from pifia_schemas.pack import Pack, places
from pifia_schemas.protocol import Empty

_FEW_ROWS = 300
_FEW_ENTRIES = 300
_FEW_STEPS = 500


def summary(caller: Caller, _: Empty) -> Slow:
    from pifia_schemas.text.summary import summarise

    return Slow(partial(summarise, caller.pack, caller.lang), brief=is_short(caller.pack))


def is_short(pack: Pack) -> bool:
    """Whether going through it takes less time than handing it to a worker."""
    entries = sum(len(section) for section in vars(pack).values() if isinstance(section, dict))
    if entries > _FEW_ENTRIES or sum(len(table.rows) for table in pack.tables.values()) > _FEW_ROWS:
        return False
    return next(islice(places.steps(pack), _FEW_STEPS, None), None) is None
