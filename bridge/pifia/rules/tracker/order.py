"""Whose turn comes next, and in which round."""

from pifia.rules.state import State
from pifia.rules.tracker.model import Tracker
from pifia_schemas.tracker import Fighter


def in_turn_order(fighters: list[Fighter]) -> list[Fighter]:
    """The highest initiative first, and a tie to the higher bonus. Those that have none stay as they came."""
    rolled = [fighter for fighter in fighters if fighter.initiative is not None]
    rolled.sort(key=lambda fighter: (fighter.initiative, fighter.initiative_bonus), reverse=True)
    return rolled + [fighter for fighter in fighters if fighter.initiative is None]


def current_round(state: State) -> int:
    """0 outside a fight. A turn that was sent with no round counts as the first."""
    turn = state.turn()
    return (turn.round or 1) if turn.active else 0


def next_turn(tracker: Tracker, state: State) -> tuple[Fighter, int] | None:
    """Who is next, and their round. The removed keep their place, so the turn can pass on from one."""
    order, active, round_ = in_turn_order(tracker.fighters), state.turn().active, current_round(state)
    after = max(
        (place + 1 for place, fighter in enumerate(order) if fighter.id in active), default=len(order)
    )
    for place in range(after, after + len(order)):
        fighter = order[place % len(order)]
        if _takes_turns(fighter, state):
            return fighter, round_ + place // len(order)
    return None


def _takes_turns(fighter: Fighter, state: State) -> bool:
    """The fallen are skipped, unless that would stop a countdown, or a hero's bleeding."""
    if fighter.removed or fighter.dead:
        return False
    return not fighter.fallen or any(
        (instance.rule.on_expire and instance.turns is not None)
        or (fighter.side == "party" and (instance.rule.on_turn_start or instance.rule.on_turn_end))
        for instance in state.conditions(fighter.id)
    )
