import json
import os
import re
import time
from pathlib import Path
from urllib.parse import quote
from urllib.request import ProxyHandler, build_opener

import pytest

from pifia.app import App, Caller
from pifia.app.installing.shortcut import launcher
from pifia.app.registry import call_now
from pifia.cli.commands.serve import start_arguments
from pifia.console import console_files
from pifia.store import DataFolder
from pifia.store.settings import Settings
from pifia.store.tickets import LIFE_SECONDS
from tests.support.game import CLASSIC
from tests.support.wire import SECRET, Wire, request


def test_the_page_has_a_strict_policy_and_no_file_holds_the_secret(process):
    process.start()
    fetch = build_opener(ProxyHandler({})).open
    for name in ["", *console_files()]:
        with fetch(f"http://127.0.0.1:{process.port}/{name}") as response:
            policy = response.headers["Content-Security-Policy"]
            assert SECRET.encode() not in response.read()
        assert ("frame-ancestors 'none'" in policy, "default-src 'none'" in policy, "unsafe" in policy) == (
            True,
            True,
            False,
        )


def test_every_sentence_that_the_console_spells_out_exists():
    code = b"".join(content for name, content in console_files().items() if name.endswith(".mjs")).decode()
    served = json.loads(console_files()["lang/en.json"])
    assert set(re.findall(r'\bt\("(\w+)"', code)) - served.keys() == set()


def test_pifia_alone_serves_and_a_second_start_shows_the_first(pifia, process, monkeypatch, tmp_path):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setenv("DISPLAY", ":0")
    process.data = tmp_path / "default data"
    process.start(secret=None)
    said = pifia().out
    (url,) = opened
    assert said == f"Pifia is already running. Its console is at {url}\n"
    assert url.startswith(f"http://127.0.0.1:{process.port}/#ticket=")
    assert pifia("secret").out.strip() not in url


@pytest.mark.parametrize(
    ("platform", "python", "name", "line"),
    [
        (
            "win32",
            r"C:\José 100%\python.exe",
            "Pifia.cmd",
            '"C:\\José 100%%\\python.exe" -m pifia || pause\r\n',
        ),
        ("darwin", "/Users/José's/python", "Pifia.command", """exec '/Users/José'"'"'s/python' -m pifia\n"""),
        ("linux", "/home/José $5%/python", "Pifia.desktop", 'Exec="/home/José \\\\$5%%/python" -m pifia\n'),
    ],
)
def test_a_launcher_quotes_an_awkward_path(platform, python, name, line):
    file, content = launcher(platform, python, "en")
    assert (file, line in content) == (name, True)


def test_the_shortcut_is_put_in_place_ready_to_run(pifia, tmp_path):
    assert "Double-click" in pifia("install", "shortcut", "Escritorio").out
    (file,) = (tmp_path / "Escritorio").iterdir()
    assert os.access(file, os.X_OK)


async def trade(port, ticket):
    async with Wire(port) as wire:
        reply = await (await wire.stranger()).raw(request("pair", ticket=ticket))
    return reply["result"]["secret"] if "result" in reply else reply["error"]["code"]


async def test_a_second_start_never_shows_the_code_and_its_ticket_works_once(pifia, process, tmp_path):
    process.data = tmp_path / "default data"
    process.start()
    said = pifia().out
    ticket = said.strip().partition("#ticket=")[2]
    assert quote(SECRET) not in said
    assert [await trade(process.port, given) for given in ("../../lock", ticket, ticket)] == [
        401,
        SECRET,
        401,
    ]


async def test_an_old_ticket_is_refused(process):
    process.start()
    ticket = DataFolder(process.data).tickets.issue()
    for file in (process.data / "scratch" / "tickets").iterdir():
        os.utime(file, (0, time.time() - LIFE_SECONDS - 1))
    assert await trade(process.port, ticket) == 401


async def test_a_second_serve_gives_the_firsts_console_too(pifia, process):
    process.start()
    second = pifia("serve", "--no-browser", "--data", process.data)
    assert f"Its console is at http://127.0.0.1:{process.port}/#ticket=" in second.err
    assert await trade(process.port, second.err.strip().partition("#ticket=")[2]) == SECRET


def test_a_start_on_a_port_that_is_taken_says_where_a_console_would_be(pifia, process):
    another_folder = pifia("serve", "--no-browser", "--port", process.start().port)
    assert f"http://127.0.0.1:{process.port}/" in another_folder.err


def test_the_port_of_a_bridge_that_has_stopped_is_forgotten(tmp_path):
    folder = DataFolder(tmp_path)
    folder.note_port(7000)
    with folder.hold():
        assert folder.noted_port() is None


def test_the_consoles_shortcut_starts_the_same_campaign(tmp_path, monkeypatch):
    monkeypatch.setattr("platformdirs.user_desktop_path", lambda: tmp_path)
    monkeypatch.chdir(tmp_path)
    arguments = ["serve", "--port", "7267", "--data", str(tmp_path / "mi campaña"), "--pack", "d20"]
    assert start_arguments(7267, Path("mi campaña"), "d20") == arguments
    assert start_arguments(7266, None, None) == []
    with App.in_memory(CLASSIC, "en") as app:
        app.start_arguments = arguments
        made = call_now(Caller(app, app.worlds["any"], None, "en"), "install_shortcut", {})
    assert "mi campaña" in Path(made.file).read_text("utf-8")
    assert (
        '-m pifia "serve" "D:\\\\" "5%%" || pause'
        in launcher("win32", "py", "en", ["serve", "D:\\", "5%"])[1]
    )


def test_the_language_chosen_in_the_console_reaches_every_command(pifia, tmp_path):
    english, spanish = pifia("tables").out, pifia("tables", "--lang", "es").out
    for folder in ("other", "default data"):
        assert pifia("tables").out == english != spanish
        Settings(lang="es").save(tmp_path / folder / "settings.json")
        assert pifia("tables", f"--data={tmp_path / folder}").out == spanish
    assert (pifia("tables").out, pifia("tables", "--lang", "en").out) == (spanish, english)


async def test_only_a_shell_that_can_stop_takes_quit(wire):
    assert await (await wire.client()).refusal("quit") == (409, None)
