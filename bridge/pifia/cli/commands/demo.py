"""A short fight, played by a real websocket client against a real bridge."""

import asyncio
import json
import secrets
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from websockets.asyncio.client import ClientConnection, connect

from pifia.app import App
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, seed_option
from pifia.server import HOST, Bridge, listen
from pifia.server.pairing import Pairing
from pifia.store import DataFolder
from pifia_schemas.effects import HpEffect, Resolution
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import PROTOCOL
from pifia_schemas.text.resolutions import in_full


@click.command("demo", cls=Command, help="help.demo")
@seed_option
@click.pass_obj
def command(terminal: Terminal, seed: int | None) -> None:
    with TemporaryDirectory() as folder, App.open(DataFolder(Path(folder)), terminal.lang, seed=seed) as app:
        asyncio.run(_demo(terminal, app))


async def _demo(terminal: Terminal, app: App) -> None:
    secret = secrets.token_hex()
    async with listen(Bridge.serving(app, Pairing(lambda: secret)), 0) as port:
        url = f"ws://{HOST}:{port}"
        terminal.say("demo_start", url=url)
        async with connect(url, proxy=None) as socket:
            tabletop = _Tabletop(terminal, app.worlds.pack, socket)
            await tabletop.call("hello", protocol=PROTOCOL, secret=secret, world="demo", applies=True)
            await _fight(tabletop)
    terminal.print()
    terminal.say("demo_end")


async def _fight(tabletop: "_Tabletop") -> None:
    # The rows are given, as physical dice would be, so that the story holds. The damage is rolled.
    play = tabletop.play
    await play(None, "turn", active=["ana"])
    await tabletop.attack("stun", "ana", "orc", "melee-critical", table=5, turns=2)
    for scene, token in (("timer", "orc"), (None, "ana"), (None, "orc"), ("wakes", "ana")):
        await play(scene, "turn", active=[token])
    fumble = await tabletop.attack("fumble", "ana", "orc", "ranged-fumble", table=10)
    await play("answer", "answer", question=fumble.questions[0].id, value=True)
    await play("undo", "undo", resolution=fumble.id)


class _Tabletop:
    """Does a virtual tabletop's part: it owns the hit points, and applies what it is offered."""

    def __init__(self, terminal: Terminal, pack: Pack, socket: ClientConnection) -> None:
        self.terminal, self.pack, self.socket = terminal, pack, socket
        self.ids = count(1)
        self.played: list[Resolution] = []
        self.tokens: dict[str, dict[str, Any]] = {
            token: {"id": token, "name": name, "hp": hp, "max_hp": hp, "side": side, "x": x, "y": 0.5}
            for token, name, hp, side, x in (
                ("ana", "Ana", 24, "party", 1.5),
                ("bruno", "Bruno", 20, "party", 0.5),
                ("orc", terminal.text("demo_orc"), 30, "foes", 2.5),
            )
        }

    async def call(self, method: str, **params: object) -> Any:
        await self.socket.send(json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        return json.loads(await self.socket.recv())["result"]

    async def attack(self, scene: str, attacker: str, target: str, table_id: str, **rolls: int) -> Resolution:
        weapon = {"damage": "1d8+2"}
        return await self.play(
            scene, "roll", table=table_id, attacker=attacker, target=target, weapon=weapon, rolls=rolls
        )

    async def play(self, scene: str | None, method: str, **params: object) -> Resolution:
        terminal = self.terminal
        if scene:
            terminal.print(f"\n== {terminal.text(f'demo_{scene}')}")
        if method != "undo":
            params["tokens"] = list(self.tokens.values())
        resolution = Resolution.model_validate(
            await self.call(method, event_id=str(next(self.ids)), **params)
        )
        terminal.print(in_full(resolution, self.pack, terminal.lang, self.played))
        self.played.append(resolution)
        for question in resolution.questions:
            terminal.print(f"  ? {question.text}")
        if resolution.apply:
            await self._apply(resolution)
        return resolution

    async def _apply(self, resolution: Resolution) -> None:
        changes = [effect for effect in resolution.effects if isinstance(effect, HpEffect)]
        for effect in changes:
            self.tokens[effect.token]["hp"] += effect.delta
        await self.call("ack", resolution=resolution.id)
        if changes:
            bars = " · ".join("{name} {hp}/{max_hp}".format(**token) for token in self.tokens.values())
            self.terminal.print(f"  [{bars}]")
