"""What the worker's JavaScript calls: opening the campaign, and passing on what pages send."""

import asyncio
import gc
import json
from collections.abc import Coroutine
from contextlib import ExitStack
from pathlib import Path

from pifia.app import App
from pifia.app.automatic_backups import keep_backups
from pifia.engine.bridge import BrowserBridge
from pifia.engine.connection import PageConnection
from pifia.engine.host import Bytes, Host
from pifia.pausing import quieten_the_collector
from pifia.server import rpc
from pifia.server.session import Session
from pifia.store import DataFolder
from pifia_schemas.errors import JournalError, PifiaError
from pifia_schemas.lang import Lang, say

# The companion's sentences advise on folders and flags, which a browser's user has none of.
_IN_A_BROWSER = {
    "errors.journal_newer": "engine.journal_newer",
    "errors.journal_damaged": "engine.journal_damaged",
    "errors.journal_unopened": "engine.journal_unopened",
}


class Shell:
    """It can be closed and opened again, which is how it goes back to what is stored."""

    def __init__(self, host: Host, folder: str, lang: Lang, seed: int | None = None) -> None:
        self._host, self._folder, self._lang, self._seed = host, Path(folder), lang, seed
        self._opened = ExitStack()
        self._connections: dict[str, PageConnection] = {}
        self._sessions: dict[str, Session] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    def open(self, afresh: bool) -> str | None:
        """Returns why it could not, in words. `afresh` first sets the stored campaign aside."""
        folder = DataFolder(self._folder)
        try:
            if afresh:
                folder.set_campaign_aside()
            app = self._opened.enter_context(App.open(folder, self._lang, seed=self._seed))
        except PifiaError as error:
            key = _IN_A_BROWSER.get(error.message.key)
            return say(self._lang, key, **error.message.args) if key else error.say(self._lang)
        app.lang = app.workspace.settings.lang or app.lang
        self._bridge = BrowserBridge(app, self._host)
        self._opened.callback(app.stop_reloading)
        self._run(keep_backups(app, lambda error: None))
        quieten_the_collector()
        gc.enable()
        return None

    async def close(self) -> None:
        """Drops all the work in hand."""
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        self._opened.close()
        gc.unfreeze()

    def connect(self, name: str) -> None:
        self._connections[name] = PageConnection(self._host, name)
        self._sessions[name] = Session(self._bridge, self._connections[name])
        self._run(self._sessions[name].attend()).add_done_callback(lambda _: self._forget(name))

    def receive(self, name: str, frame: Bytes, is_text: bool) -> None:
        if name in self._connections:
            self._connections[name].arrive(frame.to_bytes(), is_text=is_text)

    def disconnect(self, name: str) -> None:
        if name in self._connections:
            self._connections[name].end()

    def retract(self, name: str, frame: str, problem: str, detail: str) -> str | None:
        """What to send in place of a frame that tells of something that could not be stored.

        A reply becomes a refusal, and a notification becomes nothing. `problem` is in the `web` catalogue.
        """
        lang = self._sessions[name].lang if name in self._sessions else self._bridge.lang
        failure, content = JournalError(f"web.{problem}", detail=detail), json.loads(frame)
        if isinstance(content, list):
            return rpc.batch([rpc.error(reply["id"], failure, lang) for reply in content]).decode()
        return rpc.error(content["id"], failure, lang).decode() if "id" in content else None

    def _run(self, work: Coroutine[None, None, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
        return task

    def _forget(self, name: str) -> None:
        del self._sessions[name]
        self._connections.pop(name).end()
