"""A world that lasts for one command, so that commands get their answers from the same methods as clients."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any

import click

from pifia.app import App, Caller, call_now
from pifia.cli.usage import with_pack
from pifia_schemas.effects import Question
from pifia_schemas.pack import Pack


@dataclass(frozen=True)
class Scratch:
    caller: Caller

    @property
    def pack(self) -> Pack:
        return self.caller.pack

    def questions(self) -> list[Question]:
        return self.caller.world.store.questions()

    def call(self, method: str, /, **params: object) -> Any:
        return call_now(self.caller, method, params)


def with_scratch_world(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--pack` and `--data`, and passes `game`: an empty world that plays by that pack."""

    @wraps(function)
    def run(*args: Any, pack: Pack, seed: int | None = None, **kwargs: Any) -> Any:
        lang = click.get_current_context().obj.lang
        with App.in_memory(pack, lang, seed=seed) as app:
            return function(*args, game=Scratch(Caller(app, app.worlds["terminal"], None, lang)), **kwargs)

    return with_pack(run)
