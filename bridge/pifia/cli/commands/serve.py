import asyncio
import os
import signal
import time
from pathlib import Path

import click

from pifia.cli.printer import Printer
from pifia.cli.report import in_one_line
from pifia.cli.services import SERVICES
from pifia.cli.terminal import Terminal, one_line
from pifia.cli.usage import Command, data_option, pack_option, seed_option
from pifia.server import HOST, Bridge, listen
from pifia.server.pairing import Pairing
from pifia.store import DataFolder
from pifia.world import Worlds, dice
from pifia_schemas.effects import Resolution
from pifia_schemas.pack import load_pack

DEFAULT_PORT = 7266


@click.command("serve", cls=Command, help="help.serve")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help="help.port")
@data_option
@pack_option
@seed_option
@click.pass_obj
def command(terminal: Terminal, port: int, data: Path | None, pack: str | None, seed: int | None) -> None:
    folder, rules, printer = DataFolder(data), load_pack(pack), Printer()

    def report(world: str, resolution: Resolution) -> None:
        printer.print(
            f"{time.strftime('%H:%M:%S')} [{one_line(world)}] {in_one_line(resolution, terminal.lang)}"
        )

    with folder.claim() as journal:
        secret = folder.secret()
        worlds = Worlds(journal, rules, dice(seed), report)
        bridge = Bridge(worlds, Pairing(folder.secret), terminal.lang, printer.print, SERVICES)
        asyncio.run(_serve(bridge, port, terminal, secret))
    printer.finish()


async def _serve(bridge: Bridge, port: int, terminal: Terminal, secret: str) -> None:
    stop = _stop_signal()
    async with listen(bridge, port) as port:
        terminal.say("listening", url=f"ws://{HOST}:{port}")
        if "PIFIA_SECRET" not in os.environ:
            terminal.say("pairing_code", secret=secret)
        await stop.wait()


def _stop_signal() -> asyncio.Event:
    stop, loop = asyncio.Event(), asyncio.get_running_loop()

    def on_signal(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop.set)

    for name in ("SIGINT", "SIGTERM", "SIGBREAK"):
        if number := getattr(signal, name, None):
            try:
                loop.add_signal_handler(number, stop.set)
            except NotImplementedError:  # Windows
                signal.signal(number, on_signal)
    return stop
