"""A careless web host, and the site on it in the place of the companion."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread
from urllib.parse import urlsplit

from playwright.sync_api import expect

from pifia.api import Game
from tests.browser.chromium import press

PATH = "/juegos/mi%20mesa/"
# Chromium is told that this name is this computer. Unlike localhost, it gets nothing that needs https.
PLAIN_HTTP = "game.test"
SECURE = "localhost"
# A busy machine is slow to start Python in a browser.
PATIENCE_MS = 120_000


class _Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return "text/plain" if path.endswith((".mjs", ".wasm", ".json")) else super().guess_type(path)

    def translate_path(self, path):
        """As on many hosts, the folder's page is also served at its bare name."""
        path = urlsplit(path).path
        inside = "index.html" if f"{path}/" == PATH else path.removeprefix(PATH)
        return super().translate_path("/missing" if inside.startswith("/") else f"/{inside}")

    def end_headers(self):
        self.send_header("X-Content-Type-Options", "nosniff")
        # So that whatever works offline is the service worker's doing, and not the browser's own cache's.
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256  # The page asks for all its modules at once.


class Host:
    """Serves a folder at a sub-path, with the wrong types for modules, WebAssembly and JSON."""

    def __init__(self, folder):
        self.folder, self.port, self.server = folder, 0, None
        self.start()

    def start(self):
        self.server = _Server(("127.0.0.1", self.port), partial(_Handler, directory=self.folder))
        self.port = self.server.server_port
        Thread(target=self.server.serve_forever, args=(0.05,), daemon=True).start()

    def address(self, name):
        return f"http://{name}:{self.port}{PATH}"

    def close(self):
        self.server.shutdown()
        self.server.server_close()


class Site:
    """What the console's scenes ask of `Process`. All its tabs are in the one browser."""

    def __init__(self, host, data, name):
        self.host, self.data, self.name = host, data, name
        self.context, self.flags = None, {}

    def start(self, *args):
        self.flags = dict(zip(args[::2], args[1::2], strict=True))
        return self

    def new_tab(self, pages, **options):
        if self.context is None:
            self.context = pages.context(**{"locale": self.flags.get("--lang", "en"), **options})
            self.context.set_default_timeout(PATIENCE_MS)
            self.context.on("request", lambda request: self._note_if_elsewhere(request.url, pages))
            if self.data.exists():
                self._bring_data()
        return self.context.new_page()

    def console_address(self, _secret=None):
        return self.host.address(self.name) + (
            f"?seed={self.flags['--seed']}" if "--seed" in self.flags else ""
        )

    def crash(self, _console):
        """A reload ends the engine's worker with no warning, in whichever tab it is."""
        for page in self.context.pages:
            page.reload()
        for page in self.context.pages:
            expect(page.locator(".fighter").first).to_be_visible()

    def _note_if_elsewhere(self, url, pages):
        if not url.startswith((self.host.address(self.name).rstrip("/"), "blob:", "data:")):
            pages.errors.append(f"The site asked for {url}")

    def _bring_data(self):
        """What a scene has put in the data folder gets into the browser as a GM's would: in a backup."""
        with Game(data=self.data) as game:
            backup = self.data / "backups" / game.call("backup").name
        page = self.context.new_page()
        page.goto(self.console_address())
        restore(page, backup)
        page.close()


def restore(page, backup):
    """From the Set-up tab."""
    page.locator(".setup input[type=file]").set_input_files(backup)
    press(page.locator("dialog"), "Restore")
    expect(page.locator("body")).to_contain_text("Restored.")
