"""The terminal is closed."""

import signal

import pytest

from pifia.server.signals import console_handler
from tests.support.campaign import play_live

posix_only = pytest.mark.not_on("win32", reason="Windows has no SIGHUP")


@posix_only
@pytest.mark.parametrize("last_lines", [0, 30])
async def test_a_hang_up_is_a_clean_stop_with_nowhere_left_to_print(process, last_lines):
    process.start()
    process.child.stdout.close()
    process.child.stderr.close()
    await play_live(process, last_lines)
    for _ in range(2):  # The shell passes it on, and the system sends its own.
        process.child.send_signal(signal.SIGHUP)
    assert process.child.wait(20) == 0
    assert sorted(file.name for file in process.data.glob("journal*")) == [
        "journal.sqlite",
        "journal.sqlite-checked",
    ]


@posix_only
async def test_under_nohup_it_plays_on(process):
    process.start(preexec_fn=lambda: signal.signal(signal.SIGHUP, signal.SIG_IGN))
    process.child.send_signal(signal.SIGHUP)
    assert await play_live(process, 3) == 3


@pytest.mark.parametrize(("event", "closing"), [(0, False), (1, False), (2, True), (5, True), (6, True)])
def test_windows_is_kept_waiting_while_a_closed_window_stops_the_bridge(monkeypatch, event, closing):
    happened = []
    monkeypatch.setattr("time.sleep", lambda seconds: happened.append("wait"))
    handled = console_handler(lambda: happened.append("stop"))(event)
    assert (handled, happened) == (closing, ["stop", "wait"] * closing)
