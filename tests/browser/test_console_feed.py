"""The feed that Play and Live share, seen in Live with a tabletop played by hand."""

import json
from itertools import count

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect

from tests.browser.chromium import press
from tests.browser.console import Console
from tests.support.game import ANA, ORC
from tests.support.wire import SECRET, critical, request


class Tabletop:
    def __init__(self, socket, world):
        self.socket, self.ids = socket, count()
        self.call("hello", protocol=1, secret=SECRET, world=world, applies=True, name="Foundry")

    def call(self, method, **params):
        self.socket.send(json.dumps(request(method, **params)))
        return next(reply for reply in map(json.loads, self.socket) if "id" in reply)["result"]

    def event(self, method, **params):
        return self.call(method, event_id=f"event {next(self.ids)}", **params)

    def hit(self, row=7, **params):
        hit = self.call("roll", **critical(f"hit {next(self.ids)}", row, **params))
        self.call("ack", resolution=hit["id"])
        return hit


def socket_to(process):
    return connect(f"ws://127.0.0.1:{process.port}", proxy=None, max_queue=None)


@pytest.fixture
def vtt(process):
    with socket_to(process.start()) as socket:
        yield Tabletop(socket, "Cueva")


def test_a_long_history_scrolls_back_keeps_its_place_and_is_searched_and_exported(pages, process, vtt):
    vtt.hit(tokens=[ANA | {"name": "Íñigo"}, ORC])
    for _ in range(40):
        vtt.event("turn", active=["ana"])
        vtt.hit()
        vtt.event("turn", active=["orc"])
    console = Console(pages, process).go("Live")
    page, cards = console.page, console.cards
    expect(page.locator(".round h3").first).to_have_text("Round 40")
    expect(cards).to_have_count(33)
    expect(cards.first.locator(".facts")).to_contain_text("Ana → Orc")
    cards.last.scroll_into_view_if_needed()
    expect(cards).to_have_count(41)
    expect(page.locator(".round")).to_have_count(40)

    undo = page.get_by_role("button", name="Undo").nth(30).element_handle()
    undo.focus()
    place = undo.bounding_box()["y"]
    vtt.hit()
    expect(cards).to_have_count(42)
    assert undo.bounding_box()["y"] == pytest.approx(place, abs=1)
    assert undo.evaluate("(button) => button === document.activeElement")
    console.press("↑ Something new")
    expect(cards.first).to_be_in_viewport()

    console.field("Search the history").fill("inigo")
    expect(cards).to_have_count(1)
    expect(cards).to_contain_text("Íñigo → Orc")
    press(cards, "Undo")
    expect(cards.last).to_contain_text("Undone")
    console.field("Search the history").fill("dragon")
    console.shows("Nothing in the history has those words.")

    console.press("Export")
    console.field("Format").select_option("jsonl")
    with page.expect_download() as download:
        console.press("Download")
    lines = download.value.path().read_text("utf-8").splitlines()
    assert [json.loads(line)["seq"] for line in lines] == list(range(1, 124))


def test_a_card_says_what_the_tabletop_did_and_an_error_stays_on_it_until_a_success(pages, process, vtt):
    with socket_to(process) as socket:
        Tabletop(socket, "An older world").hit()
    vtt.call("roll", **critical("hit"))
    console = Console(pages, process).go("Live")
    expect(console.field("Watching")).to_have_value("Cueva")
    expect(console.cards).to_contain_text("Sent, not applied yet")
    press(console.cards, "Undo")
    expect(console.cards.get_by_role("alert")).to_contain_text("Apply or decline it there first.")
    vtt.call("ack", resolution="hit", hp={"orc": -4})
    expect(console.cards.locator(".delivery")).to_have_text("Applied")
    expect(console.cards).to_contain_text("On the tabletop, Orc changed by -4 HP.")
    console.event("Undo")
    expect(console.page.locator(".error")).to_have_count(0)

    vtt.socket.close()
    with socket_to(process) as socket:
        Tabletop(socket, "Tonight")
        expect(console.field("Watching")).to_have_value("Tonight")


def test_a_double_click_never_lands_on_the_next_question_or_condition(pages, process, vtt):
    def double_click(button, first_is_done):
        """The page has changed by the time of the second half."""
        box, mouse = button.bounding_box(), console.page.mouse
        mouse.click(box["x"] + 9, box["y"] + 9)
        first_is_done()
        assert button.bounding_box() == pytest.approx(box, abs=5)
        mouse.down(click_count=2)
        mouse.up(click_count=2)

    for _ in range(3):
        vtt.hit(3)
    for token in ("orc", "rat"):
        vtt.event("act", action="inflict", token=token, condition="stunned", turns=2)
    console = Console(pages, process).go("Live")
    page = console.page
    questions, ends = page.locator(".question"), page.get_by_role("button", name="End: Stunned")
    expect(questions.first).to_contain_text("Ana → Orc · Melee critical: 3")
    double_click(ends.first, lambda: expect(ends).to_have_count(1))
    double_click(page.get_by_role("button", name="Yes").first, lambda: expect(questions).to_have_count(2))
    page.get_by_role("button", name="No", exact=True).first.press("Enter")
    expect(questions).to_have_count(1)
    page.keyboard.press("Enter")
    expect(questions).to_be_focused()

    vtt.event("end_scene", spare=["rat"])
    console.press("Drop them")
    expect(questions).to_have_count(0)
    history = vtt.call("history", after=5)["resolutions"]
    assert [resolution["method"] for resolution in history] == [
        "act",
        "answer",
        "answer",
        "end_scene",
        "answer",
    ]


@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_draft_survives_and_a_phone_fits_it_all(pages, process, vtt, lang):
    vtt.event("turn", active=["ana"])
    vtt.hit(5, rolls={"turns": 2})
    vtt.event("act", action="run", token="rat")
    console = Console(pages, process, viewport={"width": 390, "height": 800}, locale=lang)
    page = console.go({"en": "Live", "es": "En directo"}[lang]).page
    answer = page.locator(".question input")
    answer.fill("1.5")
    answer.press("Enter")
    expect(answer).to_have_attribute("aria-invalid", "true")
    vtt.hit(3)
    vtt.event("end_scene", spare=["orc"])
    expect(console.cards).to_have_count(4)
    expect(answer).to_have_value("1.5")
    expect(answer).to_be_focused()
    assert console.violations() == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 390
    too_small = """(targets) => targets
        .filter((each) => each.checkVisibility() && Math.min(each.offsetWidth, each.offsetHeight) < 44)
        .map((target) => target.outerHTML)"""
    assert page.locator("a, button, input, select").evaluate_all(too_small) == []
