"""A small world in the fake Foundry, running the exported module against a real bridge."""

import json
import zipfile
from urllib.parse import urlencode

from playwright.sync_api import expect

from tests.browser.chromium import eventually, press
from tests.fakes.site import Site
from tests.support.wire import SECRET

HP_BAR = {"worldbuilding": "health", "dnd5e": "attributes.hp", "pf2e": "attributes.hp", "csb": "props.vida"}
SWORD = {
    "_id": "sword",
    "name": "Sword",
    "system": {
        "equipped": True,
        "formula": "7[slashing]",
        "properties": ["mgc"],
        "type": {"value": "martialM"},
    },
}


def sheet(system, hp):
    if system == "csb":
        return {"props": {"vida": str(hp), "vida_max": str(hp), "con": "1", "obs": "8"}}
    pool = {"value": hp, "max": hp}
    if system == "worldbuilding":
        return {"health": pool, "attributes": {"agi": {"value": 9}, "obs": {"value": 8}}}
    return {"attributes": {"hp": pool | {"temp": 0}}}


def seed(system):
    def create(kind, _id, **data):
        return {"op": "create", "name": kind, "data": {"_id": _id, **data}}

    def token(_id, name, actor, x, y, **more):
        return {
            "_id": _id,
            "name": name,
            "actorId": actor,
            "x": x,
            "y": y,
            "bar1": {"attribute": HP_BAR[system]},
        } | more

    tokens = [
        token("ana", "Ana", "heroine", 200, 200, actorLink=True),
        token("gob1", "Goblin", "goblin", 300, 200),
        token("gob2", "Other goblin", "goblin", 600, 400),
    ]
    users = {"gm": 4, "cogm": 3, "player": 1, "onlooker": 1}
    return [
        *(create("User", name, name=name, role=role) for name, role in users.items()),
        create(
            "Actor", "heroine", name="Ana", system=sheet(system, 30), ownership={"player": 3}, items=[SWORD]
        ),
        create("Actor", "goblin", name="Goblin", system=sheet(system, 20)),
        create("Scene", "cave", tokens=tokens),
    ]


def content_types(generation):
    """What Foundry's server says of a module's files.

    It is Express, which has known `.wasm` since 4.17 (expressjs/express 3589). From v14 it serves HTML in the
    data folder as plain text, and modules get no exemption (foundryvtt/foundryvtt 14375).
    """
    kinds = {".wasm": "application/wasm", ".zip": "application/zip"}
    return kinds | ({".html": "text/plain; charset=utf-8"} if generation >= 14 else {})


def module_in(file):
    with zipfile.ZipFile(file) as module:
        return {f"modules/pifia/{name}": module.read(name) for name in module.namelist()}


class Foundry:
    prefix = ""
    """The server's route prefix, with a slash at its end."""
    hostname = "127.0.0.1"
    patience_ms = 20_000

    def __init__(self, pages, process, folder, generation):
        self.pages, self.process, self.folder, self.generation = pages, process, folder, generation
        self.site, self.system, self.browsers, self.seats = None, None, {}, []

    def start(
        self, row=None, system="worldbuilding", paired=True, lang="en", rules="", whole_pack="", **settings
    ):
        """Returns the GM's seat. With a `row`, every table always comes up on it.

        `rules` is more TOML for the pack, and `whole_pack` takes its place.
        """
        tables = [
            f"{attack}-{outcome}" for attack in ("melee", "ranged") for outcome in ("critical", "fumble")
        ]
        rigged = "".join(f'tables.{table}.roll = "1d1+{row - 1}"\n' for table in tables) if row else ""
        (self.folder / "rigged.toml").write_text(
            whole_pack or f'extends = "classic"\n{rigged}{rules}', "utf-8"
        )
        files, settings = self.install(settings)
        chosen = [
            {"op": "setting", "name": f"pifia.{key}", "text": json.dumps(value)}
            for key, value in ({"preview": False} | settings).items()
        ]
        kinds = content_types(self.generation)
        self.site = Site(files, [*seed(system), *chosen], prefix=self.prefix, kinds=kinds)
        self.system = system
        return self.join("gm", paired=paired, lang=lang)

    def install(self, settings):
        """Puts the rigged pack in play. Returns the module's files and the world's settings."""
        self.start_bridge()
        return module_in(self.folder / "pifia.zip"), settings

    def start_bridge(self):
        self.process.start("--pack", self.folder / "rigged.toml")

    def join(self, user, paired=False, lang="en", computer=None):
        """The same user again is a second tab of the same browser, unless it is on another `computer`."""
        browser, origin = computer or user, self.site.url.replace("127.0.0.1", self.hostname)
        stored = self.pair(user) if paired else {}
        if browser not in self.browsers:
            items = [{"name": name, "value": value} for name, value in stored.items()]
            state = {"origins": [{"origin": origin, "localStorage": items}]}
            self.browsers[browser] = self.pages.context(storage_state=state)
        page = self.browsers[browser].new_page()
        page.set_default_timeout(self.patience_ms)
        mode = urlencode({"user": user, "generation": self.generation, "system": self.system, "lang": lang})
        page.goto(f"{origin}/{self.prefix}foundry/index.html?{mode}")
        self.seats.append(seat := Seat(page, self.system))
        page.wait_for_function("globalThis.fake")
        if user == "gm" and paired:
            seat.wait_for_link()
        return seat

    def pair(self, user):
        """Marks the user as paired in the world. Returns what their browser has stored."""
        changes = {"flags": {"pifia": {"paired": True}}}
        self.site.tell({"op": "update", "uuid": f"User.{user}", "changes": changes})
        return {"pifia.secret": json.dumps(SECRET), "pifia.port": str(self.process.port)}

    def close(self):
        faults = [text for seat in self.seats if not seat.page.is_closed() for text in seat.notices("error")]
        self.pages.close()
        if self.site:
            self.site.close()
        assert faults == []


class Seat:
    """One tab, and what its user can do in it."""

    def __init__(self, page, system):
        self.page, self.system = page, system
        self.cards = page.locator("#chat .pifia-card")
        self.light = page.locator(".pifia-light")
        self.dialog = page.locator("dialog")

    def run(self, script, argument=None):
        return self.page.evaluate(f"async (it) => {{ {script} }}", argument)

    def read(self, expression):
        return self.page.evaluate(expression)

    def wait_for_link(self):
        expect(self.light).to_have_class("pifia-light online")
        self.page.wait_for_function("game.settings.get('pifia', 'pack').name")

    def reload(self):
        self.page.reload()
        self.page.wait_for_function("globalThis.fake")

    def hp(self, token):
        return self.read(f"fake.token('{token}').getBarAttribute('bar1').value")

    def icons(self, token):
        actor = f"fake.token('{token}').actor"
        items = f"{actor}.items.filter((item) => item.type === 'effect')"
        return self.read(f"[...{actor}.effects, ...{items}].map((icon) => icon.name)")

    def has(self, token, hp=None, icons=None):
        if hp is not None:
            eventually(lambda: self.hp(token), hp)
        if icons is not None:
            eventually(lambda: self.icons(token), icons)

    def settles(self, cards):
        """Waits until that many cards show and nothing is left to do."""
        expect(self.cards).to_have_count(cards)
        expect(self.light).not_to_contain_text("(")

    def notices(self, level):
        return self.page.locator(f"#notifications .{level}").all_inner_texts()

    def is_told(self, words):
        expect(self.page.locator("#notifications")).to_contain_text(words)

    def target(self, *tokens):
        self.run("await fake.target(...it)", list(tokens))

    def hud(self, token, label):
        self.page.locator(f"#{token}").click(button="right")
        press(self.page.locator(".pifia-hud"), label)

    def critical(self, attacker="ana", target="gob1", damage="5", attack="melee"):
        """Through the macro API."""
        tokens = f"attacker: fake.token('{attacker}'), target: fake.token('{target}')"
        self.run(
            f"await game.modules.get('pifia').api.critical({{ {tokens}, ...it }})",
            {"damage": damage, "attack": attack},
        )

    def post(self, token="ana", **message):
        speaker = {"scene": "cave", "token": token, "alias": "Ana"} if token else {}
        return self.run("return (await ChatMessage.create(it)).id", {"speaker": speaker, **message})

    def roll(self, faces, flavor, modifiers=(), **message):
        results = [{"result": abs(face), "active": face > 0} for face in faces]
        dice = [{"number": len(faces), "faces": 6, "modifiers": list(modifiers), "results": results}]
        return self.post(
            flavor=flavor, content=str(sum(faces)), rolls=[{"total": sum(faces), "dice": dice}], **message
        )

    def menu(self, message, label):
        self.page.locator(f'[data-message-id="{message}"]').click(button="right")
        self.page.locator("#menu").get_by_text(label).click()

    def light_menu(self, label):
        self.light.click()
        press(self.dialog, label)

    def answer(self, **answers):
        for words, value in answers.items():
            field = self.dialog.get_by_label(words)
            field.fill(str(value)) if isinstance(value, int) else field.select_option(label=value)
        press(self.dialog, "Answer")

    def start_combat(self):
        combatants = [{"_id": f"c-{token}", "tokenId": token} for token in ("ana", "gob1", "gob2")]
        self.run("await Combat.create(it)", {"combatants": combatants})
        self.go_to(1, 0)

    def go_to(self, round_, turn):
        self.run("await game.combat.update(it)", {"round": round_, "turn": turn})
