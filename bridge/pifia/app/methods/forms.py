"""Reading the pack in play as forms."""

from functools import partial

from pifia.app.application import Caller
from pifia.app.forms import row_form
from pifia.app.methods import Handlers
from pifia.app.offloading import Slow
from pifia_schemas.forms import RowQuery
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.sentences import Draft, Form, FormQuery, Review, ReviewQuery


def row(caller: Caller, query: RowQuery) -> Slow:
    return Slow(partial(row_form, caller.pack, query.table, query.key, caller.lang))


def form(caller: Caller, query: FormQuery) -> Slow:
    return Slow(partial(_form, caller.pack, query, caller.lang))


def review_draft(caller: Caller, query: ReviewQuery) -> Slow:
    return Slow(partial(_review, caller.pack, query.draft, caller.lang))


def _form(pack: Pack, query: FormQuery, lang: Lang) -> Form:
    # The sentences are built as they are imported, which is for the worker to do, and not the bridge.
    from pifia.app.sentences.opening import open_form

    return open_form(pack, query, lang)


def _review(pack: Pack, draft: Draft, lang: Lang) -> Review:
    from pifia.app.sentences.reviewing import review

    return review(pack, draft, lang)


HANDLERS: Handlers = {"row": row, "form": form, "review_draft": review_draft}
