"""Writing and deleting large files a little at a time.

A roll waits for the disk, and the disk first finishes whatever it has been given. A long journal handed over
in one piece would hold a roll up for a third of a second, even from another process.
"""

import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import IO

STEP_BYTES = 2**20

_SHRINK_BYTES = 8 * STEP_BYTES


def copy(source: IO[bytes], target: IO[bytes], file: IO[bytes]) -> None:
    """`file` is where `target` ends up: itself, or the zip that it is part of."""
    while piece := source.read(STEP_BYTES):
        target.write(piece)
        sync(file)


def sync(file: IO[bytes]) -> None:
    file.flush()
    os.fsync(file.fileno())


def remove_folder(folder: Path) -> None:
    """For a work folder, whose files nobody else has."""
    for path in folder.rglob("*"):
        with suppress(OSError), path.open("r+b") as file:
            for size in reversed(range(_SHRINK_BYTES, path.stat().st_size, _SHRINK_BYTES)):
                file.truncate(size)
                sync(file)
    shutil.rmtree(folder, ignore_errors=True)
