"""The rules engine: a pure function from a pack, a state, an event and dice to a Ruling."""

from typing import assert_never

from pifia.rules.actions import act
from pifia.rules.answers import answer
from pifia.rules.draft import Draft
from pifia.rules.state import Ruling, State
from pifia.rules.tables import roll
from pifia.rules.turns import end_scene, turn
from pifia.rules.undo import undo
from pifia_schemas.dice import Dice
from pifia_schemas.events import (
    ActEvent,
    AnswerEvent,
    AnyEvent,
    EndSceneEvent,
    RollEvent,
    TurnEvent,
    UndoEvent,
)
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

__all__ = ["Ruling", "State", "resolve"]


def resolve(pack: Pack, state: State, event: AnyEvent, dice: Dice, lang: Lang) -> Ruling:
    """Changes nothing: the caller commits the Ruling, or drops it."""
    draft = Draft(event, state, dice, lang)
    match event:
        case RollEvent():
            roll(pack, draft, event)
        case ActEvent():
            act(pack, draft, event)
        case AnswerEvent():
            answer(draft, event)
        case TurnEvent():
            turn(draft, event)
        case EndSceneEvent():
            end_scene(draft)
        case UndoEvent():
            undo(pack, draft, event)
        case _:
            assert_never(event)
    return draft.close()
