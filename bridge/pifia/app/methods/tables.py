"""Reading the tables, and their odds."""

import asyncio
from contextlib import closing

from pifia.app.application import Caller
from pifia.app.forms import with_draft
from pifia.rules.odds import Tally
from pifia.store import Journal, WorldStore
from pifia_schemas.console import Odds, Reference, TableQuery, TableView
from pifia_schemas.editing import DraftOddsQuery
from pifia_schemas.protocol import Empty
from pifia_schemas.summary import Summary
from pifia_schemas.text.reference import sheets
from pifia_schemas.text.summary import summarise
from pifia_schemas.text.views import table_view


def summary(caller: Caller, _: Empty) -> Summary:
    return summarise(caller.pack, caller.lang)


async def table(caller: Caller, query: TableQuery) -> TableView:
    return await caller.app.offload(table_view, caller.pack, query.table, caller.lang)


def reference(caller: Caller, _: Empty) -> Reference:
    return Reference(sheets=sheets(caller.pack, caller.lang))


async def odds(caller: Caller, query: DraftOddsQuery) -> Odds:
    pack = caller.pack
    if query.key and query.row:
        pack = await caller.app.offload(with_draft, pack, query.table, query.key, query.row, caller.lang)
    with closing(Journal.in_memory()) as journal:
        tally = Tally(pack, WorldStore(journal, "odds"), query, caller.lang)
        for _ in tally:
            await asyncio.sleep(0)
    return tally.odds()
