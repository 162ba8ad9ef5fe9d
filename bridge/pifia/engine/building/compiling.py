"""Compiling Python to `.pyc`, which halves the engine's start. Only Pyodide's own Python can do it."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from pifia.engine.building import tools
from pifia.engine.building.archives import Bundle, unzipped, zipped
from pifia.engine.building.fetching import Progress
from pifia.engine.building.pins import PYODIDE
from pifia.store import files
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Message

_SCRIPT = Path(__file__).with_name("compile.mjs")
_VERSIONS_KEPT = 8


class Compiler:
    def __init__(self, pyodide: Bundle, cache: Path, progress: Progress) -> None:
        self._pyodide, self._cache, self._progress = pyodide, cache / "compiled", progress

    def archive(self, part: str, sources: Bundle, pack: Callable[[Bundle], bytes]) -> bytes:
        """The sources, compiled and packed. A cached archive begins with its own hash, to show any damage."""
        kept = self._cache / f"{part}-{_fingerprint(sources)}"
        with suppress(OSError):
            digest, _, content = kept.read_bytes().partition(b"\n")
            if digest == _digest(content):
                return content
        self._progress(Message(f"engine.compiling_{part}"))
        content = pack(self._compile(sources))
        self._prune(part)
        files.write(kept, b"%b\n%b" % (_digest(content), content))
        return content

    def _compile(self, sources: Bundle) -> Bundle:
        command = [*tools.node(), _SCRIPT.name]
        inputs = {**self._pyodide, _SCRIPT.name: _SCRIPT.read_bytes(), "sources.zip": zipped(sources)}
        with TemporaryDirectory() as work:
            for name, content in inputs.items():
                Path(work, name).write_bytes(content)
            try:
                tools.run(command, Path(work))
            except tools.ToolError as error:
                raise ConflictError("engine.uncompiled", detail=error) from None
            return unzipped(Path(work, "compiled.zip").read_bytes())

    def _prune(self, part: str) -> None:
        with suppress(OSError):  # Another build may be doing the same.
            by_age = sorted(self._cache.glob(f"{part}-*"), key=lambda file: file.stat().st_mtime)
            for file in by_age[:-_VERSIONS_KEPT]:
                file.unlink()


def _fingerprint(sources: Bundle) -> str:
    listing = [name.encode() + _digest(content) for name, content in sources.items()]
    return _digest(b"\n".join([PYODIDE.sha256.encode(), _SCRIPT.read_bytes(), *listing]))[:24].decode()


def _digest(content: bytes) -> bytes:
    return hashlib.sha256(content).hexdigest().encode()
