"""A launcher for the desktop, which starts this very installation."""

import re
import shlex
import sys
from collections.abc import Callable, Sequence
from pathlib import Path, PurePosixPath

from pifia.store import files
from pifia_schemas.lang import Lang, say


def launcher(
    platform: str, python: str, lang: Lang, arguments: Sequence[str] = (), *, is_app: bool = False
) -> tuple[str, str]:
    """Its file's name and content. With `is_app`, `python` is the double-click app itself."""

    def command(quote: Callable[[str], str]) -> str:
        return " ".join([quote(python), *([] if is_app else ["-m", "pifia"]), *map(quote, arguments)])

    if platform == "win32":
        # cmd reads the rest of the file in the code page that `chcp` sets, so accents in the path survive.
        lines = [
            "@echo off",
            "chcp 65001 >nul",
            "title Pifia",
            f'start "" {command(_for_cmd)}' if is_app else f"{command(_for_cmd)} || pause",
        ]
        return "Pifia.cmd", "".join(f"{line}\r\n" for line in lines)
    if platform == "darwin" and is_app:
        bundle = PurePosixPath(python).parents[2]  # It is in Pifia.app/Contents/MacOS.
        return (
            "Pifia.command",
            f"#!/bin/sh\nexec {shlex.join(['open', '-n', str(bundle), '--args', *arguments])}\n",
        )
    if platform == "darwin":
        return "Pifia.command", f"#!/bin/sh\nexec {command(shlex.quote)}\n"
    entry = {
        "Type": "Application",
        "Name": "Pifia",
        "Comment": say(lang, "help.pifia_summary"),
        "Exec": command(_for_desktop_entry),
        "Terminal": "false" if is_app else "true",
        "Icon": "applications-games",
    }
    return "Pifia.desktop", "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in entry.items())


def _for_cmd(word: str) -> str:
    # Backslashes before the closing quote would escape it, as in a drive's root.
    quoted = re.sub(r"\\+$", r"\g<0>\g<0>", word).replace("%", "%%")
    return f'"{quoted}"'


def _for_desktop_entry(word: str) -> str:
    # A desktop entry is unescaped twice: once as a value, and once as a command line.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", word).replace("\\", "\\\\").replace("%", "%%")
    return f'"{quoted}"'


def install_shortcut(folder: Path, lang: Lang, arguments: Sequence[str] = ()) -> Path:
    name, content = launcher(sys.platform, sys.executable, lang, arguments, is_app=hasattr(sys, "frozen"))
    files.write(folder / name, content, mode=0o777)
    return folder / name
