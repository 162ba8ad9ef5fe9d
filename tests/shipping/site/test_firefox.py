import shutil
import socket

import pytest
from marionette_driver import By, Wait
from marionette_driver.errors import MarionetteException
from marionette_driver.marionette import Marionette

from tests.shipping.site.hosting import PATIENCE_MS, SECURE


class Firefox:
    """Each step is tried until the page allows it."""

    def __init__(self, driver):
        self.driver = driver

    def until(self, step, what):
        waiting = Wait(self.driver, timeout=PATIENCE_MS / 1000, ignored_exceptions=MarionetteException)
        return waiting.until(lambda _: step(), message=what)

    def find(self, xpath):
        return self.driver.find_element(By.XPATH, xpath)

    def press(self, text):
        path = f"//*[self::button or self::a or self::summary][text()='{text}'][not(ancestor::*[@inert])]"
        self.until(lambda: self.find(path).click() is None, f"pressing {text}")

    def shows(self, text):
        self.until(lambda: text in self.find("//body").text, f"seeing {text}")

    def has(self, name, hp):
        box = f"//input[@aria-label='HP: {name}']"
        self.until(lambda: self.find(box).get_property("value") == str(hp), f"{name} having {hp} HP")

    def roll(self, button, **dice):
        for name, total in dice.items():
            self.find(f"//input[@name='rolls.{name}']").send_keys(str(total))
        self.press(button)


@pytest.fixture
def firefox(tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    assert program, "Firefox is missing: install firefox-esr"
    with socket.create_server(("127.0.0.1", 0)) as unused:
        port = unused.getsockname()[1]
    preferences = {"intl.accept_languages": "en", "network.proxy.type": 0}
    log = str(tmp_path / "firefox.log")
    driver = Marionette(
        bin=program, port=port, headless=True, prefs=preferences, gecko_log=log, workspace=tmp_path
    )
    try:
        driver.start_session()
        yield Firefox(driver)
    finally:
        driver.cleanup()


def test_a_fight_in_firefox_goes_on_when_it_is_opened_again_with_no_network(firefox, host):
    firefox.driver.navigate(host.address(SECURE))
    firefox.shows("Ready to work offline.")
    firefox.press("Start playing")
    firefox.press("Next turn")
    firefox.shows("Round 1 · Ana")
    firefox.press("Real dice")
    firefox.roll("Melee critical", table=5, damage=8, turns=2)
    firefox.has("Orc", 22)
    firefox.shows("Stunned, 2 turns")
    firefox.roll("Ranged fumble", table=10, damage=3)
    firefox.shows("does the attack strike Bruno?")

    host.close()
    # Marionette's own reload is a forced one, which goes past the service worker.
    firefox.driver.navigate("about:blank")
    firefox.driver.navigate(host.address(SECURE))
    firefox.press("Yes")
    firefox.has("Bruno", 15)
    firefox.press("Undo")
    firefox.has("Bruno", 18)
    firefox.has("Orc", 22)
    firefox.press("Tables")
    firefox.shows("Expected damage")
