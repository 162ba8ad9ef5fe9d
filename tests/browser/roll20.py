"""The exported extension and Mod, between a stand-in chat on loopback and a real bridge."""

import json
import re
from urllib.parse import urljoin

from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.chromium import chromium_path, eventually, press
from tests.fakes.site import FAKES, Site
from tests.support.wire import SECRET, request


class Roll20:
    def __init__(self, playwright, process, folder):
        self.playwright, self.process, self.folder = playwright, process, folder
        self.errors, self.browser = [], None
        chat = (FAKES / "roll20" / "chat.html").read_bytes()
        mod = (folder / "pifia-mod.js").read_bytes()
        self.site = Site({"pifia-mod.js": mod, "editor": chat, "editor/": chat})
        # The one change to the export: it is pointed at the stand-in instead of at Roll20.
        manifest = folder / "extension" / "manifest.json"
        manifest.write_text(manifest.read_text("utf-8").replace("https://app.roll20.net", "http://127.0.0.1"))

    def start(self, row, mod=True):
        """Every table always comes up on that row, and every stun lasts two turns."""
        tables = [
            f"{attack}-{outcome}" for attack in ("melee", "ranged") for outcome in ("critical", "fumble")
        ]
        stun = '[{ do = "damage" }, { do = "condition", name = "stunned", turns = 2 }]'
        rigged = "".join(f'tables.{table}.roll = "1d1+{row - 1}"\n' for table in tables)
        return self.play(f'extends = "classic"\n{rigged}tables.melee-critical.rows.5.steps = {stun}', mod)

    def play(self, pack, mod=True, address="/editor/"):
        (self.folder / "rigged.toml").write_text(pack, "utf-8")
        self.start_bridge()
        self.browser = self.playwright.chromium.launch_persistent_context(
            self.folder / "profile",
            executable_path=chromium_path(),
            ignore_default_args=["--disable-extensions"],
            args=[f"--load-extension={self.folder / 'extension'}"],
        )
        self.browser.on(
            "weberror", lambda error: self.errors.append(error.error.stack or error.error.message)
        )
        worker = (self.browser.service_workers or [self.browser.wait_for_event("serviceworker")])[0]
        self.sandbox = self.open("sandbox.html") if mod else None
        self.gm = self.open(f"{address}?user=gm")
        self.popup = self.browser.new_page()
        self.popup.goto(worker.url.replace("worker.mjs", "popup.html"))
        self.pair(SECRET)
        expect(self.popup.locator("body")).to_contain_text("Linked to Pifia.")
        expect(self.popup.locator("body")).to_contain_text("Mod has answered" if mod else "no Pifia Mod")
        if mod:
            eventually(lambda: self.sandbox.evaluate("fake.hasPack()"), True)
        return self

    def start_bridge(self):
        self.process.start("--pack", self.folder / "rigged.toml")

    def pair(self, code):
        self.popup.get_by_label("Pairing code").fill(code)
        self.popup.get_by_label("Port").fill(str(self.process.port))
        press(self.popup, "Pair")

    def open(self, path):
        page = self.browser.new_page()
        page.goto(urljoin(f"{self.site.url}/roll20/", path))
        page.wait_for_function("globalThis.fake")
        return page

    def close(self):
        if self.browser:
            self.browser.close()
        self.site.close()
        assert self.errors == []

    def macros(self):
        own = "[...fake.objects.values()].filter((o) => o.get('_type') === 'macro')"
        return dict(self.sandbox.evaluate(f"{own}.map((macro) => [macro.get('name'), macro.get('action')])"))

    def say(self, line, page=None, **options):
        page = page or self.gm
        page.wait_for_function("globalThis.fake")  # It may have just been reloaded.
        page.evaluate("([line, options]) => fake.send(line, options)", [line, options])

    def use(self, macro, page=None, selected="ana", target="orc", damage="5", **options):
        """Expands a macro as Roll20 would, taking the first choice of each query."""
        tokens = {"selected": selected, "target": target}
        fields = {"bar1": "12", "bar1|max": "", "bar3": "4", "bar3|max": "9", "token_name": "[[9]] ; @{x}"}
        line = re.sub(r"\?{[^|]*\|[^,}]*,(\w+)[^}]*}", r"\1", macro)
        line = re.sub(r"\?{[^}]*}", damage, line)
        self.say(
            re.sub(r"@{(\w+)\|([^}]*)}", lambda m: fields.get(m[2], tokens[m[1]]), line), page, **options
        )

    def critical(self, **options):
        self.use(self.macros()["Pifia-Critical"], **options)

    def click(self, label, *answers):
        """`answers` are for the button's targets and queries, in order."""
        waiting = list(answers)

        def answer(prompt):
            prompt.accept(waiting.pop(0))

        if answers:
            self.gm.on("dialog", answer)
        self.buttons(label).last.click()
        if answers:
            self.gm.remove_listener("dialog", answer)
        assert waiting == []

    def buttons(self, label):
        return self.gm.get_by_role("button", name=label, exact=True)

    def roll(self, sheet, *args, **options):
        """Rolls from a character sheet, with one of the functions in the fake's `sheets.mjs`."""
        self.sandbox.evaluate("(args) => fake.roll(...args)", [sheet, *(args or [options])])

    def create(self, kind, **fields):
        self.sandbox.evaluate("(args) => void fake.create(...args)", [kind, fields])

    def shows(self, text, page=None):
        expect((page or self.gm).locator("body")).to_contain_text(text)

    def change(self, token, **changes):
        self.sandbox.evaluate("([id, changes]) => fake.objects.get(id).set(changes)", [token, changes])

    def has(self, token, hp, markers, bar="bar1_value"):
        read = (
            f"[fake.idle(), ...['{bar}', 'statusmarkers'].map((key) => fake.objects.get('{token}').get(key))]"
        )
        eventually(lambda: [str(value) for value in self.sandbox.evaluate(read)], ["True", str(hp), markers])

    def turns(self, *ids, by_mod=False):
        self.sandbox.evaluate("(args) => fake.setTurns(...args)", [list(ids), by_mod])

    def cards(self, page=None):
        return (page or self.gm).locator(".message", has_text="template:default")

    def history(self, world):
        with connect(f"ws://127.0.0.1:{self.process.port}", proxy=None) as bridge:
            for message in (request("hello", protocol=1, secret=SECRET, world=world), request("history")):
                bridge.send(json.dumps(message))
                reply = next(each for each in map(json.loads, bridge) if "id" in each)
        return reply["result"]["resolutions"]

    def stop_the_worker(self):
        devtools = self.browser.new_cdp_session(self.popup)
        devtools.send("ServiceWorker.enable")
        devtools.send("ServiceWorker.stopAllWorkers")
