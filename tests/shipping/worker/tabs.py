"""A static host with the engine on it, and tabs whose engine any websocket client can talk to."""

import asyncio
import mimetypes
import threading
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from playwright.async_api import async_playwright
from websockets.asyncio.server import serve
from websockets.exceptions import ConnectionClosed

from pifia_exporters.bundles import gather
from tests.browser.chromium import chromium_path
from tests.support.wire import Wire

PLAIN_HOST = "game.test"
"""Unlike localhost, it is no secure context."""
FOLDER = "/some/sub path/"
PATIENCE_MS = 120_000

_POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws://127.0.0.1:*"


class Host(ThreadingHTTPServer):
    """Like a careless host, it doesn't know WebAssembly's type. Tests may change `types` and `files`."""

    def __init__(self, bundle):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.types = {".mjs": "text/javascript", ".wasm": "application/octet-stream"}
        self.files = {
            **bundle,
            **gather("client/*.mjs"),
            "index.html": b'<!doctype html><script type="module" src="page.mjs"></script>',
            "page.mjs": Path(__file__).with_name("page.mjs").read_bytes(),
        }

    def url(self, store, name=PLAIN_HOST):
        return f"http://{name}:{self.server_port}{FOLDER}index.html?store={store}"


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.partition("?")[0].replace("%20", " ").removeprefix(FOLDER)
        if name not in self.server.files:
            self.send_error(404)
            return
        types = self.server.types
        self.send_response(200)
        self.send_header("Content-Type", types.get(Path(name).suffix) or mimetypes.guess_type(name)[0] or "")
        self.send_header("Content-Security-Policy", _POLICY)
        self.end_headers()
        with suppress(ConnectionError):  # The tab has closed.
            self.wfile.write(self.server.files[name])

    def log_message(self, *_):
        pass


@contextmanager
def hosting(bundle):
    with Host(bundle) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()


LAUNCH_ARGUMENTS = [
    f"--host-resolver-rules=MAP {PLAIN_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
]
"""No other site can be reached."""


@asynccontextmanager
async def chromium():
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=chromium_path(), args=LAUNCH_ARGUMENTS)
        try:
            yield browser
        finally:
            await browser.close()


@asynccontextmanager
async def persistent(folder):
    """A browser with its profile on the disk. Any other keeps IndexedDB in memory."""
    async with async_playwright() as playwright:
        options = {"executable_path": chromium_path(), "args": LAUNCH_ARGUMENTS}
        async with await playwright.chromium.launch_persistent_context(folder, **options) as context:
            yield context


class Tab:
    def __init__(self, page):
        self.page, self.port = page, None
        self._waiting = {}

    async def until(self, condition):
        """Playwright's own waiting needs `eval`, which the page's policy forbids."""
        async with asyncio.timeout(PATIENCE_MS / 1000):
            while not await self.page.evaluate(condition):  # noqa: ASYNC110 (it is in another process)
                await asyncio.sleep(0.05)

    async def start(self):
        await self.page.evaluate("engine.start()")
        await self.until("engine.status !== 'starting'")
        assert await self.page.evaluate("[engine.status, engine.problem]") == ["ready", None]
        return self

    async def relay(self, socket):
        """A client's websocket is paired with one that the page opens, and each gets what the other sends."""
        if socket.request.path in self._waiting:
            self._waiting.pop(socket.request.path).set_result(socket)
            await socket.wait_closed()
            return
        arrival = self._waiting[f"/{socket.id}"] = asyncio.get_running_loop().create_future()
        await self.page.evaluate("url => relay(url)", f"ws://127.0.0.1:{self.port}/{socket.id}")
        inner = await arrival
        await asyncio.gather(_pass_on(socket, inner), _pass_on(inner, socket))


async def _pass_on(source, target):
    with suppress(ConnectionClosed):
        async for frame in source:
            await target.send(frame)
    # A page can't close with the engine's codes, so it gives them as the reason. 1006 is never sent.
    code = int(source.close_reason) if (source.close_reason or "").isdigit() else 1006
    await target.close(1001 if code == 1006 else code)


class Profile(AsyncExitStack):
    """One person's browser. Any uncaught error in a page fails the test."""

    def __init__(self, context, host):
        super().__init__()
        self.context, self.host, self.errors = context, host, []
        context.on("weberror", lambda error: self.errors.append(error.error.stack))
        self.push_async_callback(context.close)

    async def tab(self, store="test", name=PLAIN_HOST):
        """Its engine is not started."""
        tab = Tab(await self.context.new_page())
        await tab.page.goto(self.host.url(store, name), timeout=PATIENCE_MS)
        server = serve(
            tab.relay, "127.0.0.1", 0, max_size=None, compression=None, ping_interval=None, close_timeout=0.2
        )
        tab.port = next(iter((await self.enter_async_context(server)).sockets)).getsockname()[1]
        return tab

    async def client(self, tab, **hello):
        return await (await self.enter_async_context(Wire(tab.port))).client(**hello)
