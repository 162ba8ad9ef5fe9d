"""Starting and stopping the built app, with no terminal."""

import os
import shutil
import socket
import sys

import pytest

from tests.shipping.app.computer import console, wire_to
from tests.support.systems import SYSTEMS
from tests.support.waiting import until
from tests.support.wire import critical


async def status_of(process):
    await until(lambda: process.poll() is not None)
    return process.returncode


async def test_it_opens_the_console_then_the_same_one_and_quit_ends_it(computer):
    first = computer.double_click("serve", "--port", 0)
    url, _ = await computer.next_page()
    async with wire_to(url) as wire:
        gm = await console(wire, url)
        assert (await gm.call("roll", **critical("first")))["seq"] == 1

        # A shortcut to another port or folder has arguments.
        for args in ([], ["serve", "--port", 0]):
            second = computer.double_click(*args)
            again, _ = await computer.next_page()
            assert (await status_of(second), wire_to(again).port) == (0, wire.port)
            await console(wire, again)

        await gm.call("backup")  # Quit must end a worker too.
        await gm.call("quit")
    assert await status_of(first) == 0

    computer.double_click("serve", "--port", 0)
    url, _ = await computer.next_page()
    async with wire_to(url) as wire:
        assert (await (await console(wire, url)).call("roll", **critical("second")))["seq"] == 2


@pytest.mark.not_on("darwin", reason="Finder starts it there, without this test's home and browser")
async def test_the_shortcut_starts_the_app(computer, tmp_path):
    if "wine" in SYSTEMS:  # Its cmd can't read an accent in a UTF-8 file.
        folder = shutil.copytree(computer.program.parent, tmp_path / "My games")
        computer.terminal_program = folder / computer.terminal_program.name
    computer.double_click("serve", "--port", 0)
    url, _ = await computer.next_page()
    computer.type("install", "shortcut", "Escritorio")
    (shortcut,) = (computer.home / "Escritorio").iterdir()
    if sys.platform == "win32":
        computer.environment["PATH"] = os.environ["SYSTEMROOT"] + r"\System32"
        computer.double_click(program=shortcut)
    else:
        entry = dict(line.split("=", 1) for line in shortcut.read_text("utf-8").splitlines()[1:])
        assert entry["Terminal"] == "false"
        computer.double_click("-c", entry["Exec"], program="/bin/sh")
    again, _ = await computer.next_page()
    assert wire_to(again).port == wire_to(url).port


@pytest.mark.parametrize("own", [None, "/opt/libraries"])
async def test_the_browser_inherits_nothing_of_the_apps_libraries(computer, own):
    computer.environment.pop("LD_LIBRARY_PATH", None)
    computer.environment |= {"LD_LIBRARY_PATH": own} if own else {}
    computer.double_click("serve", "--port", 0)
    _, environment = await computer.next_page()
    assert environment.get("LD_LIBRARY_PATH") == own
    assert [name for name, value in environment.items() if "_PYI_" in name or "Descargas" in value] == []


async def test_a_failure_to_start_is_shown_in_the_gms_language(computer):
    computer.environment["LANGUAGE"] = "es"
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        started = computer.double_click("serve", "--port", port)
        said = await computer.dismiss_dialog()
    assert said.startswith("Pifia no ha podido arrancar")
    assert str(port) in said
    assert await status_of(started) == 1


@pytest.mark.not_on("win32", "darwin", reason="They always have a browser")
async def test_with_no_browser_it_shows_an_address_that_works(computer):
    computer.environment["BROWSER"] = "no-such-browser"
    computer.double_click("serve", "--port", 0)
    url = (await computer.dismiss_dialog()).split()[-1]
    async with wire_to(url) as wire:
        assert (await (await console(wire, url)).call("roll", **critical("e")))["seq"] == 1
