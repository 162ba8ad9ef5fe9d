"""Giving a world its tracker, with whatever the console of release 0.1 left for it."""

import secrets
from contextlib import suppress
from typing import Any

from pifia.app.application import Caller
from pifia.rules.state import Record
from pifia.rules.tracker.applying import apply
from pifia.rules.tracker.model import Carried, Tracker
from pifia.store import WorldStore, files, trackers
from pifia.store.campaign import MAX_ROSTER_BYTES
from pifia.store.released_roster import Receipts, ReleasedRoster
from pifia_schemas.effects import HpEffect
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError
from pifia_schemas.events import EVENTS
from pifia_schemas.protocol import Ack, read_params
from pifia_schemas.tracker import OpenTracker

RELEASED_WORLD = "pifia-table"
"""The one world that release 0.1 played a physical table in."""

_SAMPLE_IDS = {"ana", "orc", "bruno", "goblin"}
"""Every released roster began with these, so they say nothing of where one comes from."""

Request = dict[str, Any]


def open_tracker(caller: Caller, wanted: OpenTracker) -> bool:
    """Returns whether what the browser sent belongs to this data folder. Running it again changes nothing."""
    tracker = trackers.load(caller.app.worlds.journal, caller.world.name)
    if caller.world.name != RELEASED_WORLD:
        if tracker is None:
            _start(caller, wanted, None, None)
        return False

    filed = _filed_roster(caller) if tracker is None or wanted.roster else None
    in_browser = ReleasedRoster.read(wanted.roster)
    if in_browser is None or not _belongs(in_browser, filed, wanted.queue, caller.world.store):
        # With no roster of its own, a browser can only have queued events for the untouched sample party.
        is_ours = bool(wanted.queue) and wanted.roster is None and tracker is None and filed is None
        if tracker is None:
            _start(caller, wanted, filed, None)
        _send(caller, wanted.queue if is_ours else [])
        return is_ours

    if tracker is None:
        # These must be in the journal before the tracker is, or it would apply them a second time.
        applied = {receipts.id for receipts in in_browser.receipts}
        _send(caller, [request for request in wanted.queue if request.get("key") in applied])
        _start(caller, wanted, filed if filed and filed.revision > in_browser.revision else in_browser, None)
    elif tracker.carried and in_browser.revision > tracker.carried.revision:
        _start(caller, wanted, in_browser, tracker)
    elif tracker.carried is None and not (filed and filed.revision >= in_browser.revision):
        return False  # Play has gone on without it, so the browser keeps what only it has.
    _send(caller, wanted.queue)
    return True


def _filed_roster(caller: Caller) -> ReleasedRoster | None:
    try:
        file = caller.app.workspace.folder.roster_file
    except ConflictError:  # A game in memory.
        return None
    return ReleasedRoster.read(files.read_text(file, MAX_ROSTER_BYTES)) if files.exists(file) else None


def _belongs(
    roster: ReleasedRoster, filed: ReleasedRoster | None, queue: list[Request], store: WorldStore
) -> bool:
    """A browser keeps one roster for each port, whichever data folder was served there.

    Its receipts tell which: they name events of that folder's journal. With none, it has to look like a later
    revision of the folder's own copy.
    """
    if roster.receipts:
        queued = [request.get("key") for request in queue]
        return all(receipts.id in queued or store.record(receipts.id) for receipts in roster.receipts)
    if filed is None or filed.receipts:
        return False
    added = {fighter.id for fighter in filed.fighters} - _SAMPLE_IDS
    return not added or any(fighter.id in added for fighter in roster.fighters)


def _start(
    caller: Caller, wanted: OpenTracker, roster: ReleasedRoster | None, replaced: Tracker | None
) -> None:
    """Saves the tracker, with every offer that was still waiting applied to it."""
    store = caller.world.store
    receipts = {each.id: each for each in roster.receipts} if roster else {}
    tracker = Tracker(
        id=replaced.id if replaced else secrets.token_hex(8),
        name=wanted.name,
        fighters=roster.upgraded() if roster else wanted.starter,
        skipped=[
            (each.id, index) for each in receipts.values() for index, it in each.effects.items() if it.skipped
        ],
    )
    with store.journal.transaction():
        earlier = replaced.carried.offers if replaced and replaced.carried else []
        offers = [*filter(None, map(store.record, earlier)), *store.unapplied()]
        for offer in offers:
            offer_id = offer.resolution.id
            tracker, real_hp = _catch_up(tracker, store, offer, receipts.get(offer_id, Receipts(id=offer_id)))
            store.mark_applied(offer_id, real_hp)
        carried = Carried(revision=roster.revision if roster else 0, offers=[o.resolution.id for o in offers])
        trackers.save(store.journal, store.name, tracker.changed(carried=carried))


def _catch_up(
    tracker: Tracker, store: WorldStore, offer: Record, receipts: Receipts
) -> tuple[Tracker, dict[str, int]]:
    """Applies what has no receipt, and says what the offer really did to each token's hit points."""
    hp = {fighter.id: fighter.hp for fighter in tracker.fighters}
    effects, real_hp = list(offer.resolution.effects), dict[str, int]()
    done = range(len(effects)) if receipts.declined else receipts.effects
    for index, effect in enumerate(effects):
        if not isinstance(effect, HpEffect):
            continue
        if index in done:
            real_hp[effect.token] = receipts.effects[index].change if index in receipts.effects else 0
        else:  # Its `delta` was worked out from a snapshot that may be out of date.
            real_hp[effect.token] = -min(effect.amount, max(hp.get(effect.token, 0), 0))
            effects[index] = effect.model_copy(update={"delta": real_hp[effect.token]})
    return apply(tracker, store, offer.resolution.model_copy(update={"effects": effects}), done), real_hp


def _send(caller: Caller, queue: list[Request]) -> None:
    """One that is refused is dropped, as the console would have dropped it."""
    world = caller.world
    for request in queue:
        method, params = str(request.get("method")), request.get("params", {})
        with suppress(InvalidError, NotFoundError, ConflictError):
            if method == "ack":
                world.ack(read_params(Ack, params))
            elif method in EVENTS:
                world.play(None, read_params(EVENTS[method], params), caller.lang)
