import asyncio
import gc
import os
import signal
from pathlib import Path

import click

from pifia.cli.host import Host
from pifia.cli.printer import Printer
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, data_option, pack_option, seed_option
from pifia.server import HOST, listen
from pifia.server.browser import console_url, open_in_browser
from pifia.store import DataFolder
from pifia.world import dice
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import say

DEFAULT_PORT = 7266


@click.command("serve", cls=Command, help="help.serve")
@click.option("--port", type=click.IntRange(0, 65535), default=DEFAULT_PORT, metavar="N", help="help.port")
@click.option("--no-browser", is_flag=True, help="help.no_browser")
@data_option
@pack_option
@seed_option
@click.pass_obj
def command(
    terminal: Terminal, port: int, no_browser: bool, data: Path | None, pack: str | None, seed: int | None
) -> None:
    folder, printer = DataFolder(data), Printer()
    with folder.claim() as journal:
        secret = folder.secret()
        host = Host(terminal, folder, journal, pack, dice(seed), printer)
        # A request's objects all die with it, so searching them for cycles half-way through is wasted time.
        gc.freeze()
        gc.set_threshold(20_000)
        asyncio.run(_serve(host, terminal, port, secret, browser=not no_browser))
    printer.finish()


def start_or_show(ctx: click.Context) -> None:
    """What `pifia` alone does. A second double-click brings up the console of the first."""
    try:
        ctx.invoke(command)
    except ConflictError as error:
        folder = DataFolder()
        if error.message.key != "errors.data_in_use" or not (port := folder.noted_port()):
            raise
        url = console_url(port, folder.secret())
        ctx.obj.say("already_running", url=url)
        open_in_browser(url).join()


async def _serve(host: Host, terminal: Terminal, port: int, secret: str, *, browser: bool) -> None:
    stop, lang = _stop_signal(), host.bridge.lang
    async with listen(host.bridge, port) as port:
        host.folder.note_port(port)
        lines = [say(lang, "cli.listening", url=f"ws://{HOST}:{port}")]
        # A secret from the environment is somebody's to keep, and this output may be a log.
        shown = None if "PIFIA_SECRET" in os.environ else secret
        lines.append(say(lang, "cli.console_at", url=console_url(port, shown)))
        lines += [say(lang, "cli.pairing_code", secret=shown)] if shown else []
        terminal.print("\n".join(lines))
        if browser:
            open_in_browser(console_url(port, secret))
        watching = asyncio.create_task(host.watch())
        await stop.wait()
        watching.cancel()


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
