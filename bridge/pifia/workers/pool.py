"""The bridge's side: starting workers when there is work, and ending them when there is none."""

import asyncio
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import ParamSpec, TypeVar

from pifia.workers import CHILD_FLAG, JOB_SECONDS, MAX_WORKERS
from pifia.workers.jobs import Sender
from pifia.workers.parcels import Envelope
from pifia_schemas.errors import PifiaError, reason

P = ParamSpec("P")
T = TypeVar("T")

IDLE_SECONDS = 60.0

# Not `multiprocessing`, which would run the main script of a program that has a bridge inside it once more.
_START = "import sys; sys.path[:] = sys.argv[1:]; from pifia.workers.child import main; main()"


class Workers:
    def __init__(self) -> None:
        self._slots = asyncio.Semaphore(MAX_WORKERS)
        self._idle: dict[_Worker, asyncio.TimerHandle] = {}
        self._busy: dict[_Worker, asyncio.Future[Envelope]] = {}
        self._sender = Sender()

    async def run(self, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        """An `Offload`. Cancelling it kills the worker, wherever that has got to."""
        job = await self._sender.seal(partial(work, *args, **kwargs))
        async with self._slots:
            outcome = await self._exchange(job)
        result: T = await self._sender.result_of(outcome)
        return result

    async def close(self, patience: float) -> None:
        """Gives the work in hand that many seconds to finish, and then ends every worker."""
        if self._busy:
            await asyncio.wait(self._busy.values(), timeout=patience)
        for worker in list(self._busy):
            worker.kill()
        await asyncio.gather(*(self._retire(worker) for worker in list(self._idle)))

    async def _exchange(self, job: Envelope) -> Envelope:
        loop, worker = asyncio.get_running_loop(), self._take()
        self._busy[worker] = loop.run_in_executor(None, worker.exchange, job)
        try:
            async with asyncio.timeout(JOB_SECONDS):
                outcome = await self._busy[worker]
        except BaseException as error:
            worker.kill()
            loop.run_in_executor(None, worker.end)
            if isinstance(error, TimeoutError):
                raise PifiaError("errors.worker_too_slow", minutes=round(JOB_SECONDS / 60)) from None
            raise
        finally:
            del self._busy[worker]
        self._idle[worker] = loop.call_later(IDLE_SECONDS, self._retire, worker)
        return outcome

    def _take(self) -> "_Worker":
        if not self._idle:
            return _Worker()
        worker, retirement = self._idle.popitem()
        retirement.cancel()
        return worker

    def _retire(self, worker: "_Worker") -> asyncio.Future[None]:
        self._idle.pop(worker).cancel()
        worker.kill()
        return asyncio.get_running_loop().run_in_executor(None, worker.end)


class _Worker:
    """One child. `exchange` and `end` run in a thread, where waiting on the system holds nobody up."""

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._killed = False
        self._in_use = threading.Lock()

    def exchange(self, job: Envelope) -> Envelope:
        with self._in_use:
            if self._process is None or self._process.poll() is not None:
                self._release()
                self._process = _start()
            if self._killed:  # While it was starting.
                self._process.kill()
            assert self._process.stdin is not None
            assert self._process.stdout is not None
            try:
                pickle.dump(job, self._process.stdin, pickle.HIGHEST_PROTOCOL)
                self._process.stdin.flush()
                outcome: Envelope = pickle.load(self._process.stdout)
            except (OSError, EOFError, pickle.UnpicklingError):
                raise PifiaError("errors.worker_crashed") from None
            return outcome

    def kill(self) -> None:
        self._killed = True
        process = self._process
        if process:
            process.kill()

    def end(self) -> None:
        with self._in_use:
            self._release()

    def _release(self) -> None:
        """Closes the pipes, and waits for the process, which has ended or been killed."""
        if self._process:
            with suppress(OSError), self._process:
                self._process.kill()
            self._process = None


def _start() -> subprocess.Popen[bytes]:
    frozen = getattr(sys, "frozen", False)
    arguments = [CHILD_FLAG] if frozen else ["-c", _START, *map(str, sys.path)]
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    try:
        # Apart from the terminal, so that Ctrl+C reaches only the bridge, which lets a write finish.
        return subprocess.Popen(
            [sys.executable, *arguments],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        raise PifiaError("errors.worker_unstarted", reason=reason(error)) from None
