"""A launcher for the desktop, which starts this very installation."""

import re
import shlex
import sys
from pathlib import Path

from pifia.store import files
from pifia_schemas.lang import Lang, say


def launcher(platform: str, python: str, lang: Lang) -> tuple[str, str]:
    """Its file's name and content."""
    if platform == "win32":
        # cmd reads the rest of the file in the code page that `chcp` sets, so accents in the path survive.
        lines = [
            "@echo off",
            "chcp 65001 >nul",
            "title Pifia",
            f'"{python.replace("%", "%%")}" -m pifia || pause',
        ]
        return "Pifia.cmd", "".join(f"{line}\r\n" for line in lines)
    if platform == "darwin":
        return "Pifia.command", f"#!/bin/sh\nexec {shlex.quote(python)} -m pifia\n"
    # A desktop entry is unescaped twice: once as a value, and once as a command line.
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", python).replace("\\", "\\\\").replace("%", "%%")
    entry = {
        "Type": "Application",
        "Name": "Pifia",
        "Comment": say(lang, "help.pifia_summary"),
        "Exec": f'"{quoted}" -m pifia',
        "Terminal": "true",
        "Icon": "applications-games",
    }
    return "Pifia.desktop", "[Desktop Entry]\n" + "".join(f"{key}={value}\n" for key, value in entry.items())


def install_shortcut(folder: Path, lang: Lang) -> Path:
    name, content = launcher(sys.platform, sys.executable, lang)
    files.write(folder / name, content, mode=0o777)
    return folder / name
