"""The rules engine: a pure function from a pack, a state, an event and dice to a Ruling."""

from typing import assert_never

from pifia.rules.actions import act
from pifia.rules.answers import answer
from pifia.rules.draft import Draft
from pifia.rules.endings import end_scene, run_out
from pifia.rules.health import change_hp
from pifia.rules.pace import Pause, never_pause
from pifia.rules.state import Ruling, State
from pifia.rules.tables import roll
from pifia.rules.turns import turn
from pifia.rules.undo import undo
from pifia_schemas.dice import Dice
from pifia_schemas.events import (
    ActEvent,
    AnswerEvent,
    AnyEvent,
    EndSceneEvent,
    HpEvent,
    PassTimeEvent,
    RolledEvent,
    RollEvent,
    TurnEvent,
    UndoEvent,
)
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

__all__ = ["Ruling", "State", "resolve"]


def resolve(
    pack: Pack,
    state: State,
    event: AnyEvent,
    dice: Dice,
    lang: Lang,
    *,
    epoch: str | None = None,
    at: str | None = None,
    pause: Pause = never_pause,
) -> Ruling:
    """Changes nothing: the caller commits the Ruling, or drops it. `epoch` and `at` only date the result."""
    seq = state.last_seq() + 1
    draft = Draft(event, state, pack, lambda formula: formula.throw(dice), lang, seq, event.context, pause)
    match event:
        case RollEvent():
            roll(draft, event)
        case ActEvent():
            act(draft, event)
        case AnswerEvent():
            answer(draft, event)
        case TurnEvent():
            turn(draft, event)
        case RolledEvent() | PassTimeEvent():
            run_out(draft, event)
        case HpEvent():
            change_hp(draft, event)
        case EndSceneEvent():
            end_scene(draft, event)
        case UndoEvent():
            undo(draft, event)
        case _:
            assert_never(event)
    return draft.close(epoch, at)
