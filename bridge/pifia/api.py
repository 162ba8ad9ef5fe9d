"""Pifia for Python programs, such as a Discord bot or a script. See docs/python.md."""

from contextlib import ExitStack
from pathlib import Path
from typing import Any, Self

from pifia.app import App, Caller, call_now
from pifia.store import DataFolder
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import InvalidError, PifiaError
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
from pifia_schemas.lang import LANGS, Lang
from pifia_schemas.pack import load_pack
from pifia_schemas.protocol import TokenState
from pifia_schemas.tokens import Token, Weapon

__all__ = [
    "ActEvent",
    "AnswerEvent",
    "EndSceneEvent",
    "Game",
    "HpEvent",
    "PassTimeEvent",
    "PifiaError",
    "Question",
    "Resolution",
    "RollEvent",
    "RolledEvent",
    "Token",
    "TurnEvent",
    "UndoEvent",
    "Weapon",
]


class Game:
    """One world, played in this process. Use it from one thread, in a `with` block or with `close`.

    `pack` is a built-in pack's name or a file's path. `data` is the folder that keeps the history and the
    conditions; without one they are kept in memory. `seed` makes the dice repeat.
    """

    def __init__(
        self,
        pack: str | Path | None = None,
        data: str | Path | None = None,
        *,
        world: str = "python",
        lang: Lang = "en",
        seed: int | None = None,
    ) -> None:
        if lang not in LANGS:
            raise InvalidError("errors.choose_from", field="lang", names=", ".join(LANGS))
        if not world:
            raise InvalidError("invalid.missing", field="world")
        if data is None:
            opening = App.in_memory(load_pack(pack), lang, seed=seed)
        else:
            opening = App.open(DataFolder(Path(data)), lang, pack=str(pack) if pack else None, seed=seed)
        self._resources = ExitStack()
        app = self._resources.enter_context(opening)
        self._caller = Caller(app, app.worlds[world], None, lang)

    def send(self, event: AnyEvent) -> Resolution:
        """Plays an event. Sending its `event_id` again returns the first result, marked `replayed`."""
        resolution: Resolution = self.call(
            event.method, **{name: getattr(event, name) for name in event.model_fields_set}
        )
        return resolution

    def state(self, token: str) -> TokenState:
        """A token's conditions, and what they let it do."""
        state: TokenState = self.call("state", token=token)
        return state

    def questions(self) -> list[Question]:
        """The open questions, oldest first."""
        return self._caller.world.store.questions()

    def call(self, method: str, /, **params: object) -> Any:
        """Any method of the protocol but `hello`. It returns that method's result as a model."""
        return call_now(self._caller, method, params)

    def close(self) -> None:
        self._resources.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
