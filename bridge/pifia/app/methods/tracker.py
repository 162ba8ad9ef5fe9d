"""Reading and editing a physical table. What happens to its tokens in play goes through events."""

from pifia.app import opening_trackers
from pifia.app.application import Caller
from pifia.app.methods import Handlers
from pifia.app.offloading import Gradual, Steps, gradually, one_by_one
from pifia.app.tallying import tally
from pifia.rules.tracker import editing, order
from pifia.rules.tracker.model import Tracker
from pifia.store import trackers
from pifia_schemas.base import Model
from pifia_schemas.errors import ConflictError
from pifia_schemas.protocol import Empty
from pifia_schemas.tracker import (
    AddFighters,
    EditFighter,
    EditTracker,
    FighterIds,
    FighterView,
    LibraryEntry,
    LibraryName,
    Opened,
    OpenTracker,
    TrackerView,
)


def open_tracker(caller: Caller, wanted: OpenTracker) -> Opened:
    journal = caller.app.worlds.journal
    before = journal.changes
    handed_over = opening_trackers.open_tracker(caller, wanted)
    if journal.changes != before:
        _announce(caller)
    return Opened(handed_over=handed_over)


def view(caller: Caller, _: Empty) -> Model | Gradual:
    tracker, store = _load(caller), caller.world.store
    coming, active = order.next_turn(tracker, store), store.turn().active
    conditions = store.conditions_as_of_now(fighter.id for fighter in tracker.present)
    saved = trackers.library(store.journal)
    bare = TrackerView(
        id=tracker.id,
        name=tracker.name,
        board=tracker.board,
        initiative_dice=tracker.initiative_dice,
        round=order.current_round(store),
        turn=next(iter(store.latest_turns(None, 1)), None),
        active=active,
        up_next=coming[0].id if coming else None,
        fighters=[],
        removed=[fighter for fighter in tracker.fighters if fighter.removed],
        library=[],
        campaigns=trackers.campaigns(store.journal),
    )

    def filled_in() -> Steps[TrackerView]:
        tallies = yield from tally(conditions, caller.lang)
        fighters = yield from one_by_one(
            FighterView(**dict(fighter), state=tallies[fighter.id].state())
            for fighter in order.in_turn_order(tracker.present)
        )
        library = yield from one_by_one(saved)
        return bare.model_copy(update={"fighters": fighters, "library": library})

    return gradually(filled_in())


def edit_tracker(caller: Caller, edit: EditTracker) -> Empty:
    return _save(caller, editing.edit_tracker(_load(caller), edit))


def add_fighters(caller: Caller, wanted: AddFighters) -> Empty:
    return _save(caller, editing.add_fighters(_load(caller), wanted))


def edit_fighter(caller: Caller, edit: EditFighter) -> Empty:
    return _save(caller, editing.edit_fighter(_load(caller), edit))


def remove_fighters(caller: Caller, chosen: FighterIds) -> Empty:
    return _save(caller, editing.remove_fighters(_load(caller), chosen.ids))


def return_fighters(caller: Caller, chosen: FighterIds) -> Empty:
    return _save(caller, editing.return_fighters(_load(caller), chosen.ids))


def roll_initiative(caller: Caller, chosen: FighterIds) -> Empty:
    return _save(caller, editing.roll_initiative(_load(caller), chosen.ids, caller.app.worlds.throw))


def save_to_library(caller: Caller, entry: LibraryEntry) -> Empty:
    journal = caller.app.worlds.journal
    with journal.transaction():
        trackers.save_to_library(journal, entry)
    return _announce(caller)


def drop_from_library(caller: Caller, entry: LibraryName) -> Empty:
    journal = caller.app.worlds.journal
    with journal.transaction():
        trackers.drop_from_library(journal, entry.name)
    return _announce(caller)


def _load(caller: Caller) -> Tracker:
    tracker = trackers.load(caller.app.worlds.journal, caller.world.name)
    if tracker is None:
        raise ConflictError("tracker.no_tracker")
    return tracker


def _save(caller: Caller, tracker: Tracker) -> Empty:
    journal = caller.app.worlds.journal
    with journal.transaction():
        trackers.save(journal, caller.world.name, tracker)
    return _announce(caller)


def _announce(caller: Caller) -> Empty:
    """Every physical table hears of it, since they all show the library and each other's names."""
    worlds = caller.app.worlds
    tables = [worlds[campaign.world] for campaign in trackers.campaigns(worlds.journal)]
    caller.app.on_tracker_change([client for world in tables for client in world.clients])
    return Empty()


HANDLERS: Handlers = {
    "open_tracker": open_tracker,
    "tracker": view,
    "edit_tracker": edit_tracker,
    "add_fighters": add_fighters,
    "edit_fighter": edit_fighter,
    "remove_fighters": remove_fighters,
    "return_fighters": return_fighters,
    "roll_initiative": roll_initiative,
    "save_to_library": save_to_library,
    "drop_from_library": drop_from_library,
}
