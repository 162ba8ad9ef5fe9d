"""The console's history. Each request reads one short page, so that a long journal never delays a roll."""

import unicodedata
from collections.abc import Sequence
from functools import partial

from pifia.app.application import Caller
from pifia.app.history import lines_of
from pifia.app.methods import Handlers
from pifia.app.offloading import Gradual, Steps, gradually
from pifia.rules.state import Record
from pifia.store import WorldStore
from pifia_schemas.base import Model
from pifia_schemas.effects import Resolution
from pifia_schemas.feed import Delivery, FeedEntry, FeedPage, FeedQuery, LogPiece, LogQuery

PAGE = 100
LOG_CHARACTERS = 250_000
"""A piece of the log ends early, with the event that takes it past this."""
# A scene that has run for longer than this has no round numbers, unless its tabletop sends them.
TURNS_COUNTED = 1000


def feed(caller: Caller, query: FeedQuery) -> Model | Gradual:
    store = caller.world.store
    seqs = store.seqs(query.after, store.last_seq() + 1 if query.before is None else query.before, PAGE)
    records, words = store.stretch(seqs), _plain(query.search).split()
    earlier = seqs[0] if seqs and seqs[0] > query.after + 1 else None

    def searched() -> Steps[FeedPage]:
        found = []
        for record in records:
            if not words or _has_words(record.resolution, words):
                found.append(record)
            yield
        return FeedPage(entries=_entries(store, found), earlier=earlier)

    return gradually(searched())


def _entries(store: WorldStore, records: list[Record]) -> list[FeedEntry]:
    rounds, at_a_tabletop = _count_rounds(store, records), not store.has_tracker()
    return [
        FeedEntry(
            resolution=record.resolution,
            undone=record.undone,
            delivery=_delivery(record) if at_a_tabletop else None,
            real_hp=record.real_hp,
            round=rounds.get(record.resolution.seq, record.resolution.round),
            lacks_hit=not at_a_tabletop and _lacks_hit(store, record),
        )
        for record in records
    ]


def log(caller: Caller, query: LogQuery) -> Model | Gradual:
    store = caller.world.store
    records, last = store.stretch(store.seqs(query.after, None, PAGE)), store.last_seq()
    lines = partial(lines_of, style=query.style, lang=caller.lang, labels=caller.pack, public=query.public)
    top = "".join(f"{line}\n" for line in lines([], heading=None if query.after else store.title()))

    def written() -> Steps[LogPiece]:
        text, reached = top, last
        for record in records:
            text += "".join(f"{line}\n" for line in lines([record], heading=None))
            reached = record.resolution.seq
            if len(text) > LOG_CHARACTERS:
                break
            yield
        return LogPiece(text=text, later=reached if reached < last else None)

    return gradually(written())


def _delivery(record: Record) -> Delivery | None:
    if record.acked and record.resolution.effects:
        return "applied"
    if record.pending:
        return "offered" if record.offered else "waiting"
    return None


def _lacks_hit(store: WorldStore, record: Record) -> bool:
    """A roll that asked something is not judged, since its answers may deal the hit."""
    roll = record.resolution
    has_hit = any(e.kind == "death" or (e.kind == "hp" and e.ordinary) for e in roll.effects)
    if roll.method != "roll" or roll.questions or has_hit:
        return False
    event = store.event(roll.id)
    return str(event.get("trigger") or event.get("outcome")).endswith("critical")


def _plain(text: str) -> str:
    """With no capitals or accents, so that `critico` finds «Crítico»."""
    letters = unicodedata.normalize("NFD", text.casefold())
    for accent in filter(unicodedata.combining, set(letters)):
        letters = letters.replace(accent, "")
    return letters


def _has_words(resolution: Resolution, words: list[str]) -> bool:
    said = [resolution.title, resolution.text, resolution.attacker_name or "", resolution.target_name or ""]
    said += [effect.text for effect in resolution.effects]
    said += [question.text for question in resolution.questions]
    text = _plain(" ".join([*said, *resolution.warnings]))
    return all(word in text for word in words)


def _count_rounds(store: WorldStore, records: Sequence[Record]) -> dict[int, int]:
    """By `seq`, for turns that came with no round. A new one starts when somebody has a second turn."""
    unnumbered = [
        r.resolution.seq for r in records if r.resolution.method == "turn" and not r.resolution.round
    ]
    if not unnumbered:
        return {}
    rounds = {}
    for order in store.turn_orders(unnumbered[0], unnumbered[-1]):
        turns = store.turns_through(order, unnumbered[-1], TURNS_COUNTED)
        number = 1 if len(turns) < TURNS_COUNTED else None
        have_acted: set[str] = set()
        for turn in turns:
            if not turn.active:  # The scene has ended.
                number, have_acted = 1, set()
            elif number is not None:
                if have_acted.intersection(turn.active):
                    number, have_acted = number + 1, set()
                have_acted.update(turn.active)
                rounds[turn.started] = turn.round or number
    return rounds


HANDLERS: Handlers = {"feed": feed, "log": log}
