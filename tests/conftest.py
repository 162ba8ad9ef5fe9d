import os
import signal
from contextlib import closing

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from pifia.server import Bridge, listen
from pifia.server.pairing import Pairing
from pifia.store import Journal
from pifia.world import Worlds, dice
from tests.support.command import runner
from tests.support.game import CLASSIC, Game
from tests.support.process import Process
from tests.support.wire import SECRET, Wire

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
# It would also draw on the literals of whichever modules are loaded, and then a seed would not repeat a run.
providers._get_local_constants = lambda: providers._local_constants

# Under nohup, a bridge would ignore a signal that tests stop it with. A handler isn't inherited.
if hasattr(signal, "SIGHUP") and signal.getsignal(signal.SIGHUP) is signal.SIG_IGN:
    signal.signal(signal.SIGHUP, lambda *_: None)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """A missing tool is a reason to skip on a user's machine, and a failure in CI."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"CI skips nothing: {report.longrepr}"
    return report


def pytest_collection_modifyitems(items):
    """A test that drives a browser can lose a race with its page. The summary lists each second try."""
    for item in items:
        if {"playwright", "browser"} & set(getattr(item, "fixturenames", ())):
            item.add_marker(pytest.mark.flaky(reruns=1))


@pytest.fixture(autouse=True)
def own_environment(monkeypatch, tmp_path):
    """No test sees the real user's language, secret or data."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr("webbrowser.open", lambda url: None)
    monkeypatch.delenv("PIFIA_SECRET", raising=False)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path / "default data")


@pytest.fixture
def game():
    with closing(Game()) as game:
        yield game


@pytest.fixture
async def wire():
    """A bridge in this process, and a way to connect to it."""
    with closing(Journal.in_memory()) as journal:
        bridge = Bridge(Worlds(journal, CLASSIC, dice(1)), Pairing(lambda: SECRET), "en")
        async with listen(bridge, 0) as port, Wire(port, bridge) as wire:
            yield wire


@pytest.fixture
def process(tmp_path):
    """The real `pifia serve`, not yet started."""
    with closing(Process(tmp_path / "datos de José")) as process:
        yield process


@pytest.fixture
def pifia(capsys, monkeypatch, tmp_path):
    """Runs the command in this process, in a scratch folder."""
    monkeypatch.chdir(tmp_path)
    return runner(capsys, monkeypatch)
