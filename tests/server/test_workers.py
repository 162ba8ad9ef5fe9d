import asyncio
import os
import subprocess
import sys

import pytest

from pifia.workers import parcels, pool
from pifia_schemas.errors import NotFoundError, PifiaError
from pifia_schemas.pack import load_pack
from tests.support import jobs
from tests.support.game import CLASSIC
from tests.support.packs import large_pack
from tests.support.waiting import Gate, is_running, until


@pytest.fixture
async def workers():
    workers = pool.Workers()
    yield workers
    await workers.close(0)


@pytest.fixture
def gate(tmp_path):
    return Gate(tmp_path / "gate")


async def test_one_child_does_job_after_job_and_ends_when_left_idle(workers, monkeypatch):
    child = await workers.run(os.getpid)
    await workers.run(print, "A stray line", flush=True)
    monkeypatch.setattr(pool, "IDLE_SECONDS", 0)
    assert await workers.run(os.getpid) == child != os.getpid()
    await until(lambda: not is_running(child))


async def test_errors_come_back_as_they_were_raised(workers, tmp_path):
    with pytest.raises(NotFoundError) as raised:
        await workers.run(CLASSIC.table, "melee-critikal")
    assert (raised.value.field, "¿Querías decir" in raised.value.say("es")) == ("table", True)
    (tmp_path / "bad.toml").write_text('extends = "classic"\ncolour = 1')
    with pytest.raises(PifiaError, match="colour"):
        await workers.run(load_pack, tmp_path / "bad.toml")
    with pytest.raises(PifiaError, match="this and that"):
        await workers.run(jobs.fail_awkwardly)


async def test_a_crash_is_explained_and_the_next_job_gets_a_new_child(workers):
    with pytest.raises(PifiaError, match="The game goes on"):
        await workers.run(os.abort)
    assert await workers.run(jobs.same, 7) == 7


@pytest.mark.not_on("darwin", reason="macOS grants memory that is never touched")
@pytest.mark.not_on("wine", reason="Wine accepts a job's memory limit and never enforces it")
async def test_a_child_has_a_cap_on_its_memory(workers):
    with pytest.raises(PifiaError, match="more memory"):
        await workers.run(jobs.eat_memory)


async def test_a_large_pack_travels_in_small_pieces_and_arrives_whole(workers, tmp_path):
    (tmp_path / "large.toml").write_text(large_pack(2500))
    pack = load_pack(tmp_path / "large.toml")
    keys = pack.tables["large"].keys_for(2500)
    back = await workers.run(jobs.same, pack)
    assert back == pack
    assert vars(back.tables["large"]).keys() == vars(pack.tables["large"]).keys()
    assert list(back.tables["large"].rows) == list(pack.tables["large"].rows)
    assert back.tables["large"].keys_for(2500) == keys
    assert max(map(len, parcels.pieces_of(pack))) < 100_000


async def test_cancelling_a_job_ends_its_child(workers, gate):
    job = asyncio.create_task(workers.run(jobs.wait_at, gate.folder))
    child = await gate.arrival()
    job.cancel()
    await until(lambda: not is_running(child))


async def test_a_job_that_never_ends_is_given_up(workers, gate, monkeypatch):
    child = await workers.run(os.getpid)  # So that the time runs out on the job, and not on its start.
    monkeypatch.setattr(pool, "JOB_SECONDS", 0.05)
    with pytest.raises(PifiaError, match="gave that task up"):
        await workers.run(jobs.wait_at, gate.folder)
    await until(lambda: not is_running(child))


async def test_closing_lets_the_work_in_hand_finish(workers, gate):
    job = asyncio.create_task(workers.run(jobs.wait_at, gate.folder, str, "written"))
    child = await gate.arrival()
    closing = asyncio.create_task(workers.close(120))
    await asyncio.sleep(0)
    gate.open()
    await closing
    assert (await job, is_running(child)) == ("written", False)


BRIDGE = """
import asyncio, sys
from pifia.workers.pool import Workers
from tests.support import jobs
asyncio.run(Workers().run(jobs.wait_at, sys.argv[1]))
"""


async def test_a_busy_child_ends_when_the_bridge_is_killed(gate, request):
    bridge = await asyncio.create_subprocess_exec(
        sys.executable, "-c", BRIDGE, gate.folder, cwd=request.config.rootpath
    )
    child = await gate.arrival()
    bridge.kill()
    await bridge.wait()
    await until(lambda: not is_running(child))


async def test_a_frozen_app_starts_itself_as_its_worker(workers, monkeypatch):
    commands, popen = [], subprocess.Popen

    def as_the_app(command, **options):
        commands.append(command)
        return popen([command[0], "-m", "pifia", *command[1:]], **options)

    monkeypatch.setattr(sys, "frozen", True, raising=False)
    monkeypatch.setattr(subprocess, "Popen", as_the_app)
    assert await workers.run(abs, -7) == 7
    assert commands == [[sys.executable, "--run-as-worker"]]
