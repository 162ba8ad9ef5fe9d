"""Reading the tables, and their odds."""

from functools import partial

from pifia.app.application import Caller
from pifia.app.forms import with_draft
from pifia.app.methods import Handlers
from pifia.app.methods.summary import is_short
from pifia.app.offloading import Slow
from pifia.app.table_details import table_details
from pifia.rules.odds import exact_odds
from pifia_schemas.console import Odds, Reference, TableQuery
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import Empty
from pifia_schemas.text.reference import sheets
from pifia_schemas.trying import DraftOddsQuery


def reference(caller: Caller, _: Empty) -> Slow:
    return Slow(partial(_reference, caller.pack, caller.lang), brief=is_short(caller.pack))


def _reference(pack: Pack, lang: Lang) -> Reference:
    return Reference(sheets=sheets(pack, lang))


def table(caller: Caller, query: TableQuery) -> Slow:
    caller.pack.table(query.table)  # Refuses an id that the pack doesn't have.
    return Slow(partial(table_details, caller.pack, query.table, caller.lang))


def odds(caller: Caller, query: DraftOddsQuery) -> Slow:
    return Slow(partial(_draft_odds, caller.pack, query, caller.lang))


def _draft_odds(pack: Pack, query: DraftOddsQuery, lang: Lang) -> Odds:
    if query.key and query.row:
        pack = with_draft(pack, query.table, query.key, query.row, lang)
    return exact_odds(pack, query, lang)


HANDLERS: Handlers = {"table": table, "reference": reference, "odds": odds}
