"""Waiting for something to happen, however long the machine takes over it."""

import asyncio
import os
import subprocess
import sys


async def until(condition):
    async with asyncio.timeout(120):
        while not condition():  # noqa: ASYNC110 (what it waits for is in another process)
            await asyncio.sleep(0.01)


def is_running(pid):
    if sys.platform == "win32":
        return str(pid) in subprocess.check_output(["tasklist", "/FI", f"PID eq {pid}"], text=True)
    try:
        os.kill(pid, 0)
        with open(f"/proc/{pid}/stat") as status:  # noqa: PTH123
            return status.read().rpartition(") ")[2][0] != "Z"  # An orphan that nobody has collected.
    except FileNotFoundError:
        return sys.platform != "linux"
    except ProcessLookupError:
        return False


class Gate:
    """Holds a worker in `jobs.wait_at` until the test lets it go."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()

    async def arrival(self):
        """The worker's process id."""
        await until((self.folder / "arrived").exists)
        return int((self.folder / "arrived").read_text())

    def open(self):
        (self.folder / "open").touch()
