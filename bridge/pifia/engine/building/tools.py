"""Running the user's own npm, pip and node, so that their settings for mirrors and proxies hold."""

import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from pifia_schemas.errors import ConflictError, reason

_PATIENCE_SECONDS = 900
_LINES_QUOTED = 3


class ToolError(Exception):
    """The program failed. This holds the end of what it said."""


def npm() -> list[str]:
    return _on_path("engine.no_npm", "npm")


def node() -> list[str]:
    return _on_path("engine.no_npm", "node")


def pip() -> list[str]:
    """The double-click app is no Python, and some virtual environments lack pip. Both use the system's."""
    if not getattr(sys, "frozen", False) and find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if sys.platform == "win32" and (launcher := shutil.which("py")):
        return [launcher, "-m", "pip"]
    return _on_path("engine.no_pip", "pip3", "pip")


def _on_path(missing: str, *names: str) -> list[str]:
    for name in names:
        if found := shutil.which(name):
            return [found]
    raise ConflictError(missing)


def run(command: list[str], folder: Path) -> None:
    try:
        done = subprocess.run(
            command,
            cwd=folder,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=_PATIENCE_SECONDS,
        )
    except OSError as error:
        raise ConflictError("engine.tool_unstarted", tool=command[0], reason=reason(error)) from None
    except subprocess.TimeoutExpired:
        raise ConflictError(
            "engine.tool_too_slow", tool=command[0], minutes=_PATIENCE_SECONDS // 60
        ) from None
    if done.returncode:
        lines = [line.strip() for line in done.stderr.splitlines() if line.strip()]
        raise ToolError(" ".join(lines[-_LINES_QUOTED:])[-500:])
