import pytest

from pifia import pausing


@pytest.mark.parametrize(("in_a_browser", "idle"), [(False, []), (True, [0, 2, 4])])
async def test_long_work_stands_idle_now_and_then_in_a_browser_alone(monkeypatch, in_a_browser, idle):
    sleeps = []

    async def sleep(seconds):
        sleeps.append(seconds)

    with monkeypatch.context() as patch:
        patch.setattr(pausing, "_IN_A_BROWSER", in_a_browser)
        patch.setattr(pausing, "_last_idle", 0.0)
        patch.setattr(pausing, "perf_counter", lambda: 1 + 0.003 * piece)
        patch.setattr(pausing.asyncio, "sleep", sleep)
        for piece in range(6):  # noqa: B007 (the clock reads it)
            await pausing.pause()
    assert (len(sleeps), [piece for piece, seconds in enumerate(sleeps) if seconds]) == (6, idle)
