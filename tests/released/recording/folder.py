"""Leaves a data folder in the middle of things, and then goes on playing from it."""

import gzip
import shutil
from contextlib import closing
from urllib.parse import quote

from playwright.sync_api import expect, sync_playwright

from tests.browser.chromium import chromium_path, eventually, press
from tests.released.recording.script import BARE, DYING_BOSSES, HEALTHY, MAGIC_DART, SWORD, upload
from tests.released.stage import SECRET
from tests.released.transcripts import unpack_data

CAMPAIGN, HALF_WAY, UNHEARD = "campaña", "half-way", "unheard"
# The same questions are left open in two worlds, to be answered one way in each.
HALF_WAY_TOO = "half-way-too"
LOOT = upload("botín.csv", "d4,Botín\n1-2,Una bota\n3,Tres <monedas>\n4,Un mapa\n")


def prepare(script):
    script.serve("--pack", "house-classic.toml")
    for world in (HALF_WAY, HALF_WAY_TOO):
        script.hello(world, world)
        _open_rows(script)
        _open_actions(script)
    script.do("stop")
    script.serve()
    _play_in_the_console(script.stage)
    _campaign(script)
    _offers(script)
    _console_edits(script)
    script.do("stop")


def keep(data, target):
    """The lock, the port and the journal's fingerprint belong to one machine, and are left behind."""
    assert not (data / "journal.sqlite-wal").exists()
    shutil.copytree(
        data, target, ignore=shutil.ignore_patterns("journal.*", "lock", "port", "secret", "*.bak")
    )
    journal = (data / "journal.sqlite").read_bytes()
    (target / "journal.sqlite.gz").write_bytes(gzip.compress(journal, mtime=0))


def _open_rows(script):
    """Every way in which a row can stop half-way. Each event's id says which."""

    def omen(event_id, row, *args, **params):
        questions = script.roll(event_id, "omens", row, *args, **params)["questions"]
        assert questions, event_id
        return [question["id"] for question in questions]

    def answer(question, **params):
        script.event("answer", question=question, **params)

    omen("see pending", 1, context={"message": "m1"})
    omen("see redirected", 1, weapon=MAGIC_DART)
    omen("see redirected to a pending see", 3)
    omen("see pending on two facts", 3, BARE)
    answer(omen("see redirected by an answer", 1)[0], value=True)
    omen("may kill", 4, BARE)
    answer(omen("may kill, with its hp answered", 4, BARE)[0], value=6)
    omen("may kill if cursed", 20, visibility="blind")
    omen("killed", 5)
    omen("did not kill", 5, DYING_BOSSES)
    omen("check pending", 6, BARE, {"check": 4})
    omen("check made", 6, HEALTHY, {"check": 4})
    omen("dice thrown", 7)
    omen("dice given and used", 7, HEALTHY, {"turns": 4, "turns_2": 1, "mark": 3})
    given = {"turns": 3, "turns_2": 6, "mark": 1, "bonus": 5, "distance": 8, "damage": 9}
    omen("dice given and unused", 8, HEALTHY, given)
    omen("dice not thrown", 8, weapon=SWORD)
    omen("removal hurts, waiting on damage", 9, target="imp")
    omen("victims", 10, BARE, weapon=SWORD)
    omen("victim found by geometry", 10)
    answer(omen("victim answered", 10, BARE)[0], value="bruno")
    omen("picked by the GM", 11, HEALTHY, {"turns": 2})
    answer(omen("one skipped and one open", 12)[0], skip=True)
    omen("damage modifier", 13, HEALTHY, {"damage": 8})
    omen("damage, then its modifier", 13)
    omen("overlapping rows", 15, BARE)
    script.roll("chance thrown, limb to pick", "melee-critical", 3, weapon=SWORD)
    script.roll("no target", "melee-fumble", 4, target=None)


def _open_actions(script):
    script.act("sprint", "run", "runner", rolls={"check": 9})
    script.act(
        "contest", "control_square", "ana", target="imp", tokens=BARE, force=True, rolls={"opposed": 7}
    )
    half = script.act(
        "contest, half answered", "control_square", "ana", target="orc", tokens=BARE, force=True
    )
    script.event("answer", question=half["questions"][0]["id"], value=4)
    script.roll("arrow", "ranged-critical", 4, HEALTHY, {"damage": 5}, target="bruno")
    script.act("inflicted arrow", "inflict", "archer", condition="arrow_lodged")
    script.act("remove, waiting on damage", "pull_arrow", "archer", first_aid=False)
    script.roll("brand", "omens", 9, HEALTHY, {"damage": 5}, target="bruno")
    script.act("remove, waiting on first aid", "scrub", "bruno", tokens=HEALTHY, force=True)


def _play_in_the_console(stage):
    """The roster is whatever the released page saves, so the page itself has to play."""
    with (
        sync_playwright() as playwright,
        closing(playwright.chromium.launch(executable_path=chromium_path())) as browser,
    ):
        page = browser.new_page()
        page.goto(f"http://127.0.0.1:{stage.port}/#secret={quote(SECRET)}")
        press(page, "Start playing")
        press(page, "Add a token")
        page.get_by_label("Name", exact=True).fill("Trol <del> puente")
        press(page, "Save")
        page.get_by_text("Real dice").click()
        for count, (button, row) in enumerate([("Melee critical", 5), ("Melee fumble", 11)], 1):
            page.get_by_label("table", exact=True).fill(str(row))
            press(page, button)
            expect(page.locator(".card")).to_have_count(count)
        page.wait_for_function("() => localStorage['pifia.roster'].includes('.weapon')")
        page.wait_for_timeout(1000)  # For the receipts and the ack that follow the last effect.
        saved = page.evaluate("JSON.stringify(JSON.parse(localStorage['pifia.roster']))")
        eventually(lambda: (stage.folder / "data" / "roster.json").read_text("utf-8"), saved)


def _campaign(script):
    """Lasting state, and an event of every method to undo, all applied."""

    def applied(reply, **hp):
        script.call("ack", resolution=reply["id"], hp=hp)
        return reply

    script.hello("foundry", CAMPAIGN, applies=True, lang="es")
    face = {"damage": 4, "turns": 5, "check": 2, "part": 1}
    applied(script.roll("scene over", "melee-fumble", 10, attacker="imp", rolls={"turns": 3}))
    applied(script.event("end_scene", "end"))
    applied(script.roll("injury", "melee-critical", 10, HEALTHY, face), orc=-6)
    applied(script.roll("healed injury", "ranged-critical", 9, HEALTHY, face, target="imp"))
    applied(script.act("healing", "clear", "imp", condition="maimed", heal=True))
    applied(script.roll("arrow", "ranged-critical", 4, HEALTHY, {"damage": 6, "limb": 3}, target="bruno"))
    limb = applied(script.roll("limb", "melee-critical", 3, weapon=SWORD, target="imp", visibility="gm"))
    applied(script.event("answer", "severed", question=limb["questions"][0]["id"], value=True))
    applied(script.roll("death", "melee-critical", 12, target="imp", context={"message": "m9"}))
    applied(script.roll("mistake", "melee-critical", 5, weapon=SWORD, target="bruno"))
    applied(script.event("undo", "mistake undone", resolution="mistake"))
    applied(script.roll("weapon", "melee-fumble", 11, attacker="bruno", visibility="self"))
    applied(script.roll("cramp", "melee-fumble", 9, visibility="blind"))
    applied(script.act("run", "run", "imp", tokens=HEALTHY))
    applied(script.act("run again", "run", "imp", tokens=HEALTHY))
    applied(script.event("turn", "turn 1", active=["orc"]))
    applied(script.event("turn", "wrong turn", active=["imp"]))
    applied(script.event("undo", "wrong turn undone", resolution="wrong turn"))
    applied(script.event("turn", "turn 2", active=["ana", "imp"], rolls={"recovery": 6}))
    applied(script.act("backpack", "search_backpack", "ana"))


def _offers(script):
    script.roll("offered", "melee-critical", 7, weapon=SWORD)
    script.hello("script", UNHEARD)
    script.roll("never offered", "melee-critical", 5, weapon=SWORD)
    script.roll("never offered, to undo", "melee-fumble", 6)


def _console_edits(script):
    script.call("configure", check="1d12", critical={"end": "high", "width": 2})
    steps = [{"do": "damage", "times": 4}, {"do": "condition", "name": "prone", "turns": "1d2"}]
    script.call("edit_row", table="melee-critical", key="7", row={"text": "Edited.", "steps": steps})
    script.call("import_tables", files=[LOOT], save=True)
    script.call("edit_table", table="ranged-fumble", remove=True)
    script.call("edit_table", table="botin", on=["ranged-fumble"])
    script.call("configure", lang="es", pack="d20")
    script.call("configure", fumble={"end": "low", "width": 3})
    script.roll("d20 check", "critical", 95, BARE)
    script.roll("d20 see", "fumble", 99, BARE)


def go_on(script, release):
    unpack_data(release, script.stage.folder / "data")
    # `log` only reads, so it meets the journal before any migration has.
    script.command(f"log {CAMPAIGN} --data data --format text", "lines")
    script.command(f"log {CAMPAIGN} --data data --format jsonl", "json")
    script.serve()
    _use_the_edits(script)
    _go_on_with_the_campaign(script)
    for world, yes in ((HALF_WAY, True), (HALF_WAY_TOO, False)):
        _finish_the_questions(script, world, yes)
    script.do("stop")
    script.command(f"log {CAMPAIGN} --data data --format markdown --public", "lines")


def _use_the_edits(script):
    welcome = script.hello("applier", UNHEARD)
    for method in ("configure", "roster", "worlds"):
        script.call(method)
    script.event("undo", resolution="never offered, to undo")
    script.settle(welcome["questions"], yes=True)
    script.do("leave", client="applier")
    script.hello("applier", UNHEARD, applies=True)
    script.call("configure", pack="classic")
    script.call("pack")
    script.call("table", table="botin")
    script.roll(None, "melee-critical", 7, weapon=SWORD, target="imp")
    script.event("roll", attack="ranged", outcome="fumble", attacker="imp", tokens=HEALTHY)
    script.refused(404, "table", table="ranged-fumble")


def _go_on_with_the_campaign(script):
    def applied(reply):
        script.call("ack", resolution=reply["id"])
        return reply

    def undo(*resolutions):
        for resolution in resolutions:
            applied(script.event("undo", resolution=resolution))

    script.hello("foundry", CAMPAIGN, applies=True)
    script.call("history", after=19)
    script.call("scene")
    script.call("roll", event_id="injury")
    for resolution in ("injury", "limb", "mistake"):
        script.call("record", resolution=resolution)
    for resolution in ("offered", "mistake", "severed", "turn 1", "healed injury"):
        script.refused(409, "undo", event_id="refused", resolution=resolution)
    script.call("ack", resolution="offered", hp={"orc": -3})

    # Timers run on, the cramp's passed roll ends it, the arrow hurts as it did, and the injury heals.
    turns = [applied(script.event("turn", active=[token]))["id"] for token in ("orc", "ana", "bruno")]
    pulled = applied(script.act(None, "pull_arrow", "bruno", first_aid=False, tokens=HEALTHY))
    healed = applied(script.act(None, "clear", "orc", condition="maimed", heal=True))
    for token in ("ana", "orc"):
        script.call("state", token=token)
    undo(healed["id"], pulled["id"], *reversed(turns))
    undo("offered", "backpack", "turn 2", "turn 1", "run again", "cramp", "weapon", "death", "limb")
    undo("arrow", "healing", "healed injury", "injury", "end")
    script.call("scene")


def _finish_the_questions(script, world, yes):
    """The pack in play is not the one that asked them, so each has only what the journal kept for it."""
    questions = script.hello(world, world, lang="en" if yes else "es")["questions"]
    if not yes:
        withdrawn = script.event("undo", resolution="dice given and used")["withdrawn"]
        skipped = script.event("answer", question=questions[0]["id"], skip=True)["answered"]
        victim = next(question for question in questions if question["fact"] == "victim")
        snapshot = script.event("answer", question=victim["id"], value="imp", tokens=HEALTHY)
        closed = {*withdrawn, skipped, victim["id"], *snapshot["withdrawn"]}
        questions = [question for question in questions if question["id"] not in closed] + snapshot[
            "questions"
        ]
    # Totals that come with an answer serve only where the first event gave and threw none.
    script.settle(questions, yes=yes, **({"rolls": {"turns": 1, "check": 11}} if yes else {}))
    for resolution in ("dice thrown", "dice given and unused", "check pending", "damage modifier"):
        script.call("record", resolution=resolution)
    script.act(None, "clear", "bruno", condition="prone")
    script.act(None, "pull_arrow", "bruno", first_aid=False, force=True)
    script.call("scene")
    script.event("turn", active=["imp"])
    for resolution in ("killed", "victim answered", "remove, waiting on first aid"):
        script.event("undo", resolution=resolution)
