"""A GM's computer with the built app on it: a home folder, a browser, and the windows that the app shows."""

import json
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlsplit

from tests.support.waiting import until
from tests.support.wire import Wire, request

_PROGRAMS = {
    "win32": ("Pifia/Pifia.exe", "Pifia/pifia-terminal.exe"),
    "darwin": ("Pifia.app/Contents/MacOS/Pifia",) * 2,
    "linux": ("Pifia/Pifia",) * 2,
}
_WM_CLOSE = 0x10
_MESSAGE_TEXT = 0xFFFF

# It stands in for a browser or a dialog, and notes how it was started.
_RECORDER = """
import json, os, pathlib, sys, time
draft = pathlib.Path(sys.argv[1], f"{time.time_ns()}.draft")
draft.write_text(json.dumps({"args": sys.argv[2:], "environment": dict(os.environ)}))
draft.rename(draft.with_suffix(".json"))
"""


class Computer:
    def __init__(self, app, home):
        self.home = home
        self.program, self.terminal_program = (app / name for name in _PROGRAMS[sys.platform])
        self.started = []
        for folder in ("pages", "dialogs", "bin"):
            (home / folder).mkdir(parents=True)
        (home / "recorder.py").write_text(_RECORDER)
        recorder = f'"{Path(sys.executable).as_posix()}" "{home.as_posix()}/recorder.py"'
        for dialog in ("osascript", "zenity"):
            (home / "bin" / dialog).write_text(f'#!/bin/sh\nexec {recorder} "{home}/dialogs" "$@"\n', "utf-8")
            (home / "bin" / dialog).chmod(0o755)
        # The app must find nothing of the Python that runs these tests.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith(("PYTHON", "XDG_", "WINEPATH"))
        }
        self.environment = inherited | {
            "HOME": str(home),
            "WIN_PD_OVERRIDE_LOCAL_APPDATA": str(home),
            "PATH": str(home / "bin"),
            "BROWSER": f'{recorder} "{home.as_posix()}/pages" %s',
        }

    def double_click(self, *args, program=None):
        """With no terminal. On Windows, that leaves it no streams at all."""
        streams = {} if os.name == "nt" else dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        command = [program or self.program, *map(str, args)]
        self.started.append(subprocess.Popen(command, env=self.environment, cwd=self.home, **streams))
        return self.started[-1]

    def type(self, *args, **variables):
        """What a command prints."""
        done = subprocess.run(
            [self.terminal_program, *map(str, args)],
            env=self.environment | variables,
            cwd=self.home,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    async def next_page(self):
        """The address that the browser is given, and the browser's environment."""
        record = await self._take("pages")
        return record["args"][0], record["environment"]

    async def dismiss_dialog(self):
        """Its text."""
        if sys.platform != "win32":
            return (await self._take("dialogs"))["args"][-1].removeprefix("--text=")
        import ctypes

        user32, text = ctypes.windll.user32, ctypes.create_unicode_buffer(2000)

        def read():
            return user32.GetDlgItemTextW(
                user32.FindWindowW("#32770", "Pifia"), _MESSAGE_TEXT, text, len(text)
            )

        await until(lambda: read() and text.value.strip())
        user32.PostMessageW(user32.FindWindowW("#32770", "Pifia"), _WM_CLOSE, 0, 0)
        return text.value

    async def _take(self, folder):
        await until(lambda: any((self.home / folder).glob("*.json")))
        file = min((self.home / folder).glob("*.json"))
        record = json.loads(file.read_text())
        file.rename(file.with_suffix(".taken"))
        return record

    def close(self):
        for process in self.started:
            with suppress(OSError):
                process.kill()
            process.wait()


def wire_to(url):
    return Wire(urlsplit(url).port)


async def console(wire, url):
    """A client that pairs as the console does, with the ticket in its address."""
    paired = await (await wire.stranger()).raw(request("pair", ticket=url.partition("#ticket=")[2]))
    return await wire.client(secret=paired["result"]["secret"])
