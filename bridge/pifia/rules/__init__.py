"""The rules engine: a pure function from a pack, a state, an event and dice to a Ruling."""

from typing import assert_never

from pifia.rules import actions, answers, tables, turns, undo
from pifia.rules.ledger import Ledger
from pifia.rules.state import Ruling, State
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
    ledger = Ledger(event, state, dice, lang)
    match event:
        case RollEvent():
            tables.roll(pack, ledger, event)
        case ActEvent():
            actions.act(pack, ledger, event)
        case AnswerEvent():
            answers.answer(ledger, event)
        case TurnEvent():
            turns.turn(ledger, event)
        case EndSceneEvent():
            turns.end_scene(ledger)
        case UndoEvent():
            undo.undo(pack, ledger, event)
        case _:
            assert_never(event)
    return ledger.close()
