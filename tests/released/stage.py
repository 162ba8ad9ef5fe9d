"""Performs the steps of a transcript from outside: on the real `pifia serve`, and through the command.

The same code records a release and replays it, so it imports only what every release promises to keep.
"""

import io
import json
import os
import re
import shutil
import subprocess
import sys
import zipfile
from base64 import b64decode
from collections import defaultdict
from contextlib import ExitStack, chdir, redirect_stderr, redirect_stdout
from datetime import UTC, datetime
from pathlib import Path
from threading import Thread
from unittest.mock import patch

import pytest
from websockets.sync.client import connect

from pifia.cli import main

PACKS = Path(__file__).with_name("packs")
SECRET = "a test secret"
PATIENCE = 60
ENVIRONMENT = {"PIFIA_SECRET": SECRET, "LANGUAGE": "en", "COLUMNS": "1000"}


def run_command(*args, typed=""):
    """Calls `pifia.cli.main` as the installed script does, and returns its status and its output."""
    printed = io.StringIO()
    with (
        patch.dict(os.environ, ENVIRONMENT),
        patch.multiple(sys, argv=["pifia", *args], stdin=io.StringIO(typed)),
        redirect_stdout(printed),
        redirect_stderr(io.StringIO()),
        pytest.raises(SystemExit) as ending,
    ):
        main()
    return ending.value.code or 0, printed.getvalue()


class Stage(ExitStack):
    """A scratch folder with the packs in it. Each method named in a step's `do` returns what came of it."""

    def __init__(self, folder):
        super().__init__()
        self.folder = folder
        self.port = None
        self._server = None
        self._sockets = {}
        self._notifications = defaultdict(list)
        shutil.copytree(PACKS, folder, dirs_exist_ok=True)
        (folder / "Foundry" / "Data" / "modules").mkdir(parents=True)
        self.callback(self.stop)

    def perform(self, do, **details):
        return getattr(self, do)(**details)

    def serve(self, args):
        self._server = subprocess.Popen(
            [sys.executable, "-m", "pifia", "serve", "--no-browser", "--port", "0", "--data", "data", *args],
            cwd=self.folder,
            env=os.environ | ENVIRONMENT,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
        )
        said = ""
        while not (address := re.search(r"ws://127\.0\.0\.1:(\d+)", said)):
            line = self._server.stdout.readline()
            assert line, f"The bridge did not start: {said}"
            said += line
        self.port = int(address[1])
        # The bridge prints a line for each event, and would fill a pipe that nobody reads.
        Thread(target=_drain, args=[self._server.stdout], daemon=True).start()

    def stop(self):
        for client in list(self._sockets):
            self.leave(client)
        if self._server:
            self._server.terminate()
            self._server.wait(PATIENCE)
            self._server = None

    def leave(self, client):
        self._sockets.pop(client).close()
        self._notifications.pop(client, None)

    def send(self, client, frame):
        """Sends text as it is, from a client that connects if it has not, and returns the reply."""
        if client not in self._sockets:
            connection = connect(f"ws://127.0.0.1:{self.port}", proxy=None, max_size=None, max_queue=None)
            self._sockets[client] = self.enter_context(connection)
        self._sockets[client].send(frame)
        while "method" in (message := self._receive(client)):
            self._notifications[client].append(message)
        return [*map(_without_wording, message)] if isinstance(message, list) else _without_wording(message)

    def call(self, client, method, params):
        """Returns the result, or `{"error": ...}`."""
        if method == "hello":
            params = {"protocol": 1, "secret": SECRET} | params
        reply = self.send(client, json.dumps({"jsonrpc": "2.0", "id": 1, "method": method, "params": params}))
        if "error" in reply:
            return {"error": reply["error"]}
        return _PORTABLE.get(method, dict)(reply["result"])

    def hear(self, client, count):
        """Waits for that many notifications, and returns all that have come. New kinds are passed over."""
        heard = self._notifications[client]

        def released():
            return [message for message in heard if message["method"] in ("resolution", "role", "pack")]

        while len(released()) < count:
            heard.append(self._receive(client))
        self.call(client, "ping", {})
        del self._notifications[client]
        return released()

    def command(self, args, read, typed=""):
        """`read` says what of the output is pinned: its `lines`, its `json`, or only its `status`."""
        # The release spoke the system's English even where the folder's settings had another language.
        language = [] if "--lang" in args else ["--lang", "en"]
        with chdir(self.folder):
            status, printed = run_command(*args, *language, typed=typed)
        if read == "json":
            return {"status": status, "json": [_in_utc(entry) for entry in _documents(printed)]}
        if read == "lines":
            return {"status": status, "lines": list(filter(None, map(_words, printed.splitlines())))}
        return {"status": status}

    def write(self, file, text):
        (self.folder / file).write_text(text, "utf-8")

    def exists(self, files):
        return [file for file in files if (self.folder / file).exists()]

    def _receive(self, client):
        return json.loads(self._sockets[client].recv(PATIENCE))


def _drain(pipe):
    with pipe:
        pipe.read()


def _without_wording(reply):
    """Programs act on an error's code and field. Its sentence is for people, and is free to improve."""
    if "error" in reply:
        reply["error"]["message"] = bool(reply["error"]["message"])
    return reply


def _words(line):
    """A printed line, less its rules and padding, and less the local time."""
    line = re.sub(r"\d{4}-\d\d-\d\d \d\d:\d\d", "<time>", line)
    return " ".join(re.sub("[\u2500-\u257f]", " ", line).split())


def _documents(printed):
    """The JSON documents in some output, whether each has one line or several."""
    while printed := printed.lstrip():
        document, end = json.JSONDecoder().raw_decode(printed)
        yield document
        printed = printed[end:]


def _in_utc(entry):
    if entry.get("at"):
        entry["at"] = datetime.fromisoformat(entry["at"]).astimezone(UTC).isoformat()
    return entry


def _opened(download):
    """An export's documents. Its programs are free to change, so only their names are kept."""
    content = b64decode(download["base64"])
    if download["name"].endswith(".json"):
        return {"name": download["name"], "content": json.loads(content)}
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        if download["name"] == "pifia.zip":
            manifest = min((name for name in archive.namelist() if name.endswith("module.json")), key=len)
            files = {manifest: {"id": json.loads(archive.read(manifest))["id"]}}
        else:
            files = {
                name: json.loads(archive.read(name)) if name.endswith(".json") else None
                for name in archive.namelist()
                if "/" not in name
            }
    return {"name": download["name"], "content": files}


_PORTABLE = {
    "hello": lambda welcome: welcome | {"version": bool(welcome["version"])},
    "configure": lambda choices: choices | {"file": Path(choices["file"]).name},
    "install_foundry": lambda installed: installed | {"folder": list(Path(installed["folder"]).parts[-3:])},
    "export": _opened,
}
"""For each method whose result has a version, a path or an archive, how to put it in a lasting form."""
