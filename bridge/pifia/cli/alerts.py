"""A message in a window, made with whatever the system has."""

import shutil
import subprocess
import sys

from pifia_schemas.text.plain import printable

_TITLE = "Pifia"
_WARNING_IN_FRONT = 0x30 | 0x10000  # MB_ICONWARNING and MB_SETFOREGROUND.
_APPLESCRIPT = f'on run argv\nactivate\ndisplay alert "{_TITLE}" message (item 1 of argv)\nend run'


def show(text: str) -> None:
    """Waits until it is dismissed."""
    text = printable(text)
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.MessageBoxW(None, text, _TITLE, _WARNING_IN_FRONT)
    else:
        installed = [command for command in _commands(text) if shutil.which(command[0])]
        if installed:
            subprocess.run(installed[0], check=False)


def _commands(text: str) -> list[list[str]]:
    """The first is macOS's, and the rest are those of Linux's desktops."""
    return [
        ["osascript", "-e", _APPLESCRIPT, "--", text],
        ["zenity", "--warning", "--no-markup", f"--title={_TITLE}", f"--text={text}"],
        ["kdialog", f"--title={_TITLE}", f"--sorry={text}"],
        ["notify-send", "--urgency=critical", "--", _TITLE, text],
        ["xmessage", "-center", f"{_TITLE}\n\n{text}"],
    ]
