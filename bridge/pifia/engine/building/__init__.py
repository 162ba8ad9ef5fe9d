"""The engine's static files: Pyodide, the libraries, Pifia's own Python, and the worker's scripts."""

import json
import os
import re
from importlib import import_module
from pathlib import Path

from pifia.engine.building.archives import Bundle, npm_files, packed, unzipped, zipped
from pifia.engine.building.compiling import Compiler
from pifia.engine.building.fetching import Progress, fetch
from pifia.engine.building.pins import PYODIDE, PYTHON, WHEELS, Pin
from pifia_schemas.errors import InvalidError, reason

__all__ = ["engine_files"]

_HERE = Path(__file__).parent

# What the engine never uses.
_SPARE_STDLIB = re.compile(
    r"(_pyrepl|dbm|unittest|wsgiref|xmlrpc)/|(doctest|ftplib|imaplib|mailbox|optparse|pdb|poplib|smtplib)\.py"
)
_SPARE_LIBRARIES = re.compile(
    r"[^/]+\.(dist-info|data|libs)/|pydantic/(v1/|mypy)|jsonschema/(tests|benchmarks)/|.*(\.pyi|-linux-gnu\.so)$"
)
_SPARE_PIFIA = re.compile(r"pifia/(cli|console|site|engine/building|engine/scripts)/|.*/(__pycache__/|\.)")
_LICENCE = re.compile(r"[^/]+\.dist-info/(licenses/|LICEN[SC]E|COPYING|NOTICE)")


def engine_files(progress: Progress = lambda news: None, cache: Path | None = None) -> Bundle:
    """Every name begins with `engine/`. Once the cache is filled, this needs no network."""
    cache = cache or default_cache()
    try:
        bundle = _build(cache, progress)
    except OSError as error:
        raise InvalidError("errors.system", place=error.filename or cache, reason=reason(error)) from None
    return {f"engine/{name}": content for name, content in bundle.items()}


def default_cache() -> Path:
    from platformdirs import user_cache_path

    return Path(os.environ.get("PIFIA_CACHE") or user_cache_path("pifia", appauthor=False))


def _build(cache: Path, progress: Progress) -> Bundle:
    own = _own_sources()
    pyodide = npm_files(fetch(PYODIDE, cache, progress))
    wheels = {pin: unzipped(fetch(pin, cache, progress)) for pin in WHEELS}
    stdlib = _without(_SPARE_STDLIB, unzipped(pyodide["python_stdlib.zip"]))
    libraries = _without(_SPARE_LIBRARIES, {name: wheel[name] for wheel in wheels.values() for name in wheel})
    compiler = Compiler(pyodide, cache, progress)
    # With no packages listed, Pyodide has nothing that it could fetch from elsewhere.
    lock = {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}}
    fetched = {
        "pyodide.asm.wasm": pyodide["pyodide.asm.wasm"],
        "pyodide-lock.json": json.dumps(lock).encode(),
        "python_stdlib.zip": compiler.archive("stdlib", stdlib, zipped),
        "libraries.bin": compiler.archive("libraries", libraries, packed),
        "pifia.bin": compiler.archive("pifia", own, packed),
    }
    return {
        **fetched,
        **{name: pyodide[name] for name in ("pyodide.mjs", "pyodide.asm.mjs")},
        **{script.name: script.read_bytes() for script in sorted((_HERE.parent / "scripts").glob("*.mjs"))},
        "sizes.json": json.dumps({name: len(content) for name, content in fetched.items()}).encode(),
        "NOTICES.txt": _notices(wheels),
    }


def _own_sources() -> Bundle:
    sources = {}
    for package in ("pifia", "pifia_exporters", "pifia_schemas"):
        root = Path(import_module(package).__path__[0])
        for file in sorted(root.rglob("*")):
            name = file.relative_to(root.parent).as_posix()
            if file.is_file() and not _SPARE_PIFIA.match(name):
                sources[name] = file.read_bytes()
    return sources


def _without(spare: re.Pattern[str], bundle: Bundle) -> Bundle:
    return {name: content for name, content in bundle.items() if not spare.match(name)}


def _notices(wheels: dict[Pin, Bundle]) -> bytes:
    opening = (_HERE / "notices.txt").read_text("utf-8").format(pyodide=PYODIDE.version, python=PYTHON)
    parts = [opening.encode()]
    for pin, wheel in wheels.items():
        parts.append(f"\n===== {pin} =====\n".encode())
        parts += [content for name, content in wheel.items() if _LICENCE.match(name)]
    return b"\n".join(parts)
