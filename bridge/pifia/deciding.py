"""Working out all that an event does, before any of it is written."""

import time
from typing import TYPE_CHECKING, NamedTuple

from pifia.rules import resolve
from pifia.rules.pace import Pause, never_pause, paced
from pifia.rules.state import Ruling
from pifia.store import WorldStore
from pifia.store.moment import Loaded, Moment
from pifia.store.rows import InstanceRow, timestamp
from pifia.store.world import Revision
from pifia_schemas.dice import Dice
from pifia_schemas.events import AnyEvent
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

if TYPE_CHECKING:
    from pifia.rules.tracker.model import Tracker


class Decision(NamedTuple):
    """It holds only for as long as the pack and its `basis` stay the same."""

    event: AnyEvent
    ruling: Ruling
    rows: list[InstanceRow]
    """Making them takes longer than writing them."""
    tracker: "Tracker | None" = None
    """A physical table, as the event leaves it."""


def basis(store: WorldStore, event: AnyEvent) -> Revision:
    """Only an undo asks what a tabletop has been offered, or has acked."""
    return store.revision if event.method == "undo" else store.revision._replace(marks=0)


def decide(
    store: WorldStore,
    pack: Pack,
    event: AnyEvent,
    dice: Dice,
    lang: Lang,
    pause: Pause = never_pause,
    loaded: Loaded | None = None,
) -> Decision:
    loaded = {} if loaded is None else loaded
    # A roll reads too little to gain by remembering it.
    state = store if event.method == "roll" else Moment(store.journal, store.name, pause, loaded)

    def by_the_rules(event: AnyEvent) -> Decision:
        now = timestamp(time.time())
        ruling = resolve(pack, state, event, dice, lang, epoch=store.journal.epoch, at=now, pause=pause)
        instances = paced(ruling.changes.instances.values(), pause)
        return Decision(event, ruling, [InstanceRow.of(instance) for instance in instances])

    if not store.has_tracker():
        return by_the_rules(event)

    # Not at start-up: a tabletop's bridge may never need them.
    from pifia.rules.tracker.applying import apply
    from pifia.rules.tracker.playing import prepare
    from pifia.store import trackers

    tracker = trackers.load(store.journal, store.name)
    assert tracker is not None
    decision = by_the_rules(prepare(tracker, state, event))
    ruling = decision.ruling
    done = () if ruling.deliverable else range(len(ruling.resolution.effects))
    return decision._replace(tracker=apply(tracker, state, ruling.resolution, done))
