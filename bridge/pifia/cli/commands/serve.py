import asyncio
import os
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import click

from pifia.app import App
from pifia.app.automatic_backups import keep_backups
from pifia.cli.printer import Printer, print_if_read
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, data_option, pack_option, seed_option
from pifia.pausing import quieten_the_collector
from pifia.server import HOST, Bridge, listen
from pifia.server.browser import console_url, open_in_browser, ticket_url
from pifia.server.pairing import Pairing
from pifia.server.signals import stop_signal
from pifia.store import DataFolder
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import ConflictError, PifiaError
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack.loading import built_in
from pifia_schemas.remembered import as_json
from pifia_schemas.text.plain import one_line
from pifia_schemas.text.resolutions import in_one_line

DEFAULT_PORT = 7266
_FIRST_START_SECONDS = 3
# A roll lets go of the interpreter at each query, and by default would wait 5 ms each time to get it back.
_LONGEST_WAIT_FOR_A_THREAD = 0.0002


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
    with ExitStack() as stack:
        try:
            app = stack.enter_context(App.open(folder, terminal.lang, pack=pack, seed=seed))
        except ConflictError as error:
            url = _console_of_the_first(folder) if error.message.key == "errors.data_in_use" else None
            if url is None:
                raise
            _show_the_first(terminal, url, error, browser=not no_browser)
            return
        app.lang_given = terminal.lang_given
        if not terminal.lang_given:
            app.lang = app.workspace.settings.lang or app.lang
        app.start_arguments = start_arguments(port, data, pack)
        secret = folder.secret()
        pairing = Pairing(folder.secret, folder.tickets.redeem, exact="PIFIA_SECRET" in os.environ)
        bridge = Bridge.serving(app, pairing)
        bridge.on_fault = lambda line: printer.print(lambda: line)
        app.worlds.on_resolution = lambda world, result: printer.print(
            partial(_line, world, as_json(result), app.lang)
        )
        quieten_the_collector()
        sys.setswitchinterval(_LONGEST_WAIT_FOR_A_THREAD)
        asyncio.run(_serve(terminal, bridge, port, secret, browser=not no_browser))
    printer.finish()


def _console_of_the_first(folder: DataFolder) -> str | None:
    """It may still be starting, after a double-click too many. None if what holds the folder is no bridge."""
    deadline = time.monotonic() + _FIRST_START_SECONDS
    while (port := folder.noted_port()) is None and time.monotonic() < deadline:
        time.sleep(0.1)
    return ticket_url(port, folder.tickets.issue()) if port else None


def _show_the_first(terminal: Terminal, url: str, refusal: ConflictError, *, browser: bool) -> None:
    """That is all that `pifia` alone or a double-click asks for. A typed `pifia serve` wanted more."""
    context = click.get_current_context()
    is_failure = terminal.is_read and context.find_root().invoked_subcommand is not None
    if is_failure:
        terminal.warn(f"{refusal.say(terminal.lang)}\n{terminal.text('already_running', url=url)}")
    else:
        terminal.say("already_running", url=url)
    if browser:
        open_in_browser(url).join()
    if is_failure:
        context.exit(1)


def start_arguments(port: int, data: Path | None, pack: str | None) -> list[str]:
    options = ["--port", str(port)] if port != DEFAULT_PORT else []
    if data:
        options += ["--data", str(data.absolute())]
    if pack:
        options += ["--pack", pack if pack in built_in() else str(Path(pack).absolute())]
    return ["serve", *options] if options else []


async def _serve(terminal: Terminal, bridge: Bridge, port: int, secret: str, *, browser: bool) -> None:
    stop, lang, folder = stop_signal(), bridge.lang, bridge.app.workspace.folder
    bridge.app.on_quit = stop.set
    async with listen(bridge, port) as port:
        folder.note_port(port)
        lines = [say(lang, "cli.listening", url=f"ws://{HOST}:{port}")]
        # A secret from the environment is somebody's to keep, and this output may be a log.
        shown = None if "PIFIA_SECRET" in os.environ else secret
        lines.append(say(lang, "cli.console_at", url=console_url(port, shown)))
        lines += [say(lang, "cli.pairing_code", secret=shown)] if shown else []
        notices = [notice.say(lang) for notice in folder.notices]
        print_if_read("\n".join(lines + notices))
        if notices:
            terminal.alert("\n\n".join(notices))
        if browser:
            open_in_browser(ticket_url(port, folder.tickets.issue()))
        chores = [asyncio.create_task(chore) for chore in (bridge.watch(), _keep_backups(terminal, bridge))]
        await stop.wait()
        for chore in chores:
            chore.cancel()


async def _keep_backups(terminal: Terminal, bridge: Bridge) -> None:
    alerted = False

    def report(error: PifiaError) -> None:
        nonlocal alerted
        failure = say(bridge.lang, "cli.automatic_backup_failed", cause=error)
        bridge.on_fault(failure)
        if not alerted:  # One window is enough.
            alerted = True
            terminal.alert(failure)

    await keep_backups(bridge.app, report)


def _line(world: str, result: bytes, lang: Lang) -> str:
    """A result waits for the terminal as its JSON, which takes less memory than its models."""
    resolution = Resolution.model_validate_json(result)
    return f"{time.strftime('%H:%M:%S')} [{one_line(world)}] {in_one_line(resolution, lang)}"
