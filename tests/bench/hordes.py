"""Long events, for the companion and for a browser."""

from uuid import uuid4

from pifia_schemas.tracker import MAX_FIGHTERS
from tests.bench.harness import roll, tokens

HORDE = [f"token-{number}" for number in range(MAX_FIGHTERS)]
HORDE_EVENTS = {
    "A blow to a horde": ("hp", {"targets": HORDE, "damage": "2d6"}),
    "One turn for all of a horde": ("turn", {"active": HORDE}),
    "A horde's rest": ("pass_time", {"seconds": 3600, "rest": {"resting": HORDE}}),
    "The end of a horde's scene": ("end_scene", {}),
}


def gathering_a_horde(size):
    """The requests that give everybody three conditions. A small enough horde is at a physical table."""
    horde = [f"token-{number}" for number in range(size)]
    if size <= MAX_FIGHTERS:
        starter = [{"id": token, "name": token, "hp": 5, "max_hp": 7} for token in horde]
        yield "open_tracker", {"name": "Horde", "starter": starter}
    for token in horde:
        for terms in ({}, {"turns": 2}, {"seconds": 60}):
            inflict = {"action": "inflict", "token": token, "condition": "disarmed"}
            yield "act", {"event_id": uuid4().hex, **inflict, **terms}
    if size <= MAX_FIGHTERS:
        yield "tracker", {}


def harmless_roll():
    """A melee fumble that asks nothing, and leaves nothing for the long event to do."""
    return roll(1, tokens(8)) | {"row": 1}
