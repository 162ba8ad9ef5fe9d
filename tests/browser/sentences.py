"""Filling in the form that is open, as a GM would."""

from playwright.sync_api import expect

from tests.browser.chromium import press


class Sentences:
    """The open form, or one step or invention within it."""

    def __init__(self, page, scope=None):
        self.page = page
        self.scope = scope or page.locator("form.editor")

    def blank(self, label):
        """The first that is so labelled, which is the sentence's own and not that of one within it."""
        return self.scope.get_by_label(label, exact=True).first

    def fill(self, label, text):
        self.blank(label).fill(text)
        return self

    def choose(self, label, option):
        self.blank(label).select_option(label=option)
        return self

    def pick(self, *labels):
        """From the menu that is open, and then from any that it leads to."""
        for label in labels:
            press(self.page.get_by_role("dialog"), label)
        return self

    def add_step(self, kind, button="Add a step"):
        """Gives the new step, which has the focus."""
        press(self.scope, button)
        self.pick(kind)
        place = self.page.locator(":focus").get_attribute("name")
        steps = self.scope.locator("li", has=self.page.locator(f'[name="{place}"]'))
        return Sentences(self.page, steps.last)

    def add_clause(self, *labels):
        self.scope.get_by_role("button", name="More…").first.click()
        return self.pick(*labels)

    def invention(self, title="New condition"):
        return Sentences(self.page, self.scope.get_by_role("group", name=title))

    def save(self, button="Save"):
        press(self.scope, button)
        expect(self.scope).to_have_count(0)
