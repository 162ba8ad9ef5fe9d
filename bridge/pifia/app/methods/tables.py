"""Reading the tables, their odds, and trying them on dummies."""

from functools import partial

from pifia.app import dummies
from pifia.app.application import Caller
from pifia.app.forms import with_draft
from pifia.app.methods import Handlers
from pifia.app.methods.summary import is_short
from pifia.app.offloading import Slow
from pifia.app.table_details import table_details
from pifia.rules.odds import exact_odds
from pifia_schemas.console import Reference, TableQuery
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import with_parts
from pifia_schemas.parts import Part
from pifia_schemas.protocol import Empty
from pifia_schemas.text.reference import sheets
from pifia_schemas.text.screen import gm_screen
from pifia_schemas.trying import DraftOddsQuery, DuelOdds, Needs, Subject, Trial, TrialQuery


def reference(caller: Caller, _: Empty) -> Slow:
    return Slow(partial(_reference, caller.pack, caller.lang), brief=is_short(caller.pack))


def _reference(pack: Pack, lang: Lang) -> Reference:
    return Reference(sheets=sheets(pack, lang))


def table(caller: Caller, query: TableQuery) -> Slow:
    caller.pack.table(query.table)  # Refuses an id that the pack doesn't have.
    return Slow(partial(table_details, caller.pack, query.table, caller.lang))


def odds(caller: Caller, query: DraftOddsQuery) -> Slow:
    return Slow(partial(_draft_odds, caller.pack, query, caller.lang))


def _draft_odds(pack: Pack, query: DraftOddsQuery, lang: Lang) -> DuelOdds:
    if query.key and query.row:
        pack = with_draft(pack, query.table, query.key, query.row, lang)
    return exact_odds(_drafted(pack, query.draft), query, lang, query.other)


def needs(caller: Caller, subject: Subject) -> Slow:
    return Slow(partial(_needs, caller.pack, subject, caller.lang))


def _needs(pack: Pack, subject: Subject, lang: Lang) -> Needs:
    return dummies.needs_of(_drafted(pack, subject.draft), subject, lang)


def try_out(caller: Caller, query: TrialQuery) -> Slow:
    return Slow(partial(_try_out, caller.pack, query, caller.lang))


def _try_out(pack: Pack, query: TrialQuery, lang: Lang) -> Trial:
    return dummies.try_out(_drafted(pack, query.draft), query, lang)


def _drafted(pack: Pack, draft: list[Part]) -> Pack:
    return with_parts(pack, draft) if draft else pack


def screen(caller: Caller, _: Empty) -> Slow:
    return Slow(partial(gm_screen, caller.pack, caller.lang))


HANDLERS: Handlers = {
    "table": table,
    "reference": reference,
    "odds": odds,
    "needs": needs,
    "try_out": try_out,
    "screen": screen,
}
