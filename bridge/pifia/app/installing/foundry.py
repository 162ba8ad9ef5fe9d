"""Finding Foundry's data folder, and putting the module in it."""

import json
import os
from collections.abc import Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from sys import platform

from pifia.store import files
from pifia_exporters.foundry.module import MODULE_ID, module_files
from pifia_schemas.errors import InvalidError, NotFoundError

# Where released versions kept files that this one doesn't.
_FORMER_FOLDERS = {"web"}


def install(given: Path | None = None) -> Path:
    """Installs or updates the module, and returns its folder."""
    target = _data_folder(given) / "modules" / MODULE_ID
    # Another installation may be under way, so its drafts are neither a stranger's files nor leftovers.
    is_used = any(not files.is_draft(path) for path in target.glob("*"))
    if is_used and _json(target / "module.json").get("id") != MODULE_ID:
        raise InvalidError("cli.not_our_module", folder=target)
    bundle = module_files()
    for name, content in bundle.items():
        files.write(target / name, content)
    # Only our own folders are swept, and only once the new files are all in place.
    for folder in {name.partition("/")[0] for name in bundle if "/" in name} | _FORMER_FOLDERS:
        for path in sorted((target / folder).rglob("*"), reverse=True):
            is_current = path.relative_to(target).as_posix() in bundle
            if path.is_file() and not is_current and not files.is_draft(path):
                with suppress(OSError):
                    path.unlink()
    for parent in {(target / name).parent for name in bundle}:
        files.sweep_drafts(parent)
    return target


def _data_folder(given: Path | None) -> Path:
    """The folder named `Data`, from itself, its parent or its `modules`."""
    places = [_from_home(given)] if given else list(_usual_places())
    for place in places:
        moved = _json(place / "Config" / "options.json").get("dataPath")
        candidates = [Path(moved) / "Data"] if isinstance(moved, str) else []
        candidates += [place / "Data", place, *([place.parent] if place.name == "modules" else [])]
        for data in candidates:
            if _is_foundrys(data):
                return data
    raise NotFoundError("cli.no_foundry", places="; ".join(map(str, places)))


def _from_home(path: Path) -> Path:
    """No shell expands a `~` that is in quotes, or typed into the console."""
    try:
        return path.expanduser()
    except (RuntimeError, ValueError):  # There is no such user.
        return path


def _is_foundrys(data: Path) -> bool:
    """Many folders have a `modules` or a `worlds`. One not called `Data` must hold a world or a system."""
    if not any(os.path.isdir(data / name) for name in ("modules", "worlds", "systems")):
        return False
    manifests = chain(data.glob("worlds/*/world.json"), data.glob("systems/*/system.json"))
    return data.absolute().name == "Data" or any(_json(file).get("id") for file in manifests)


def _usual_places() -> Iterator[Path]:
    home = Path.home()
    if chosen := os.environ.get("FOUNDRY_VTT_DATA_PATH"):
        yield Path(chosen)
    by_system = {
        "win32": [Path(os.environ.get("LOCALAPPDATA") or home / "AppData" / "Local")],
        "darwin": [home / "Library" / "Application Support"],
    }
    linux = [Path(os.environ.get("XDG_DATA_HOME") or home / ".local" / "share"), home, Path("/local")]
    yield from (folder / "FoundryVTT" for folder in by_system.get(platform, linux))


def _json(file: Path) -> dict[str, object]:
    try:
        content = json.loads(file.read_bytes())
    except (OSError, ValueError):
        return {}
    return content if isinstance(content, dict) else {}
