from contextlib import contextmanager

from playwright.sync_api import expect

from tests.browser.chromium import press
from tests.support.node import package
from tests.support.wire import SECRET


class Console:
    """A tab of the console. `process` is the companion, or the exported site that stands in for it."""

    def __init__(self, pages, process, secret=SECRET, **options):
        self.page = process.new_tab(pages, **options)
        self.page.on("console", lambda m: "Content Security Policy" in m.text and pages.errors.append(m.text))
        self.page.goto(process.console_address(secret))
        self.cards = self.page.locator(".card")

    def go(self, tab):
        self.page.get_by_role("link", name=tab).click()
        return self

    def press(self, name):
        press(self.page, name)

    def field(self, label):
        """A label that wraps a list has the list's options in its text too."""
        return self.page.get_by_role("combobox", name=label, exact=True).or_(
            self.page.get_by_label(label, exact=True)
        )

    def shows(self, text):
        expect(self.page.locator("body")).to_contain_text(text)

    def roll(self, button, **dice):
        real_dice = self.page.get_by_text("Real dice")
        real_dice.wait_for()  # Until Play is shown, open boxes look folded away too.
        if not self.field("table").is_visible():
            real_dice.click()
        for name, total in dice.items():
            self.field(name).fill(str(total))
        self.event(button)

    def event(self, button):
        with self.one_event():
            self.press(button)

    @contextmanager
    def one_event(self):
        """Waits until the feed has exactly one more event, which for a turn may have no card."""
        feed = self.page.locator(".cards[data-seq]")
        before = int(feed.get_attribute("data-seq"))
        yield
        expect(feed).to_have_attribute("data-seq", str(before + 1))

    def hp(self, name, change):
        """Types it in that token's HP box."""
        with self.one_event():
            self.field(f"HP: {name}").fill(change)
            self.page.keyboard.press("Enter")

    def has(self, name, hp, conditions=()):
        expect(self.field(f"HP: {name}")).to_have_value(str(hp))
        line = self.page.locator(".fighter", has=self.field(f"HP: {name}"))
        expect(line.locator(".chips li")).to_have_text([f"{text}×" for text in conditions])

    def violations(self):
        self.page.evaluate((package("axe-core") / "axe.min.js").read_text("utf-8"))
        found = self.page.evaluate("axe.run().then((results) => results.violations)")
        serious = [v for v in found if v["impact"] in ("serious", "critical")]
        return [(v["id"], v["nodes"][0]["html"], v["nodes"][0]["failureSummary"]) for v in serious]
