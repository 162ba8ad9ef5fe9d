"""Getting a pinned file, from the cache or else through npm or pip."""

import hashlib
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from pifia.engine.building import tools
from pifia.engine.building.pins import PLATFORMS, PYODIDE, PYTHON, Pin
from pifia.store import files
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Message

Progress = Callable[[Message], None]


def fetch(pin: Pin, cache: Path, progress: Progress) -> bytes:
    """The cached copy is checked too, and fetched again if it is damaged."""
    kept = cache / "downloads" / f"{pin.name}-{pin.version}"
    if kept.is_file() and _is_pinned(pin, content := kept.read_bytes()):
        return content
    tool, command = _command_for(pin)
    progress(Message("engine.fetching", name=pin, tool=tool))
    with TemporaryDirectory() as work:
        try:
            tools.run(command, Path(work))
        except tools.ToolError as error:
            raise ConflictError("engine.unfetched", name=pin, tool=tool, detail=error) from None
        content = b"".join(file.read_bytes() for file in Path(work).iterdir() if file.is_file())
    if not _is_pinned(pin, content):
        raise ConflictError("engine.wrong_hash", name=pin, tool=tool)
    files.write(kept, content)
    return content


def _command_for(pin: Pin) -> tuple[str, list[str]]:
    """Neither runs any of the package's code."""
    if pin is PYODIDE:
        options = ["--ignore-scripts", "--loglevel=error", "--logs-max=0", "--pack-destination=."]
        return "npm", [*tools.npm(), "pack", *options, f"{pin.name}@{pin.version}"]
    options = ["--no-deps", "--only-binary=:all:", "--disable-pip-version-check", "--dest=."]
    target = [f"--python-version={PYTHON}", *(f"--platform={platform}" for platform in PLATFORMS)]
    return "pip", [*tools.pip(), "download", *options, *target, f"{pin.name}=={pin.version}"]


def _is_pinned(pin: Pin, content: bytes) -> bool:
    return hashlib.sha256(content).hexdigest() == pin.sha256
