"""The double-click app's way in: the same command, for somebody who has no terminal to read."""

import os
import subprocess
import sys
import threading
import webbrowser
from typing import NoReturn

from pifia import cli
from pifia.cli import alerts
from pifia.cli.language import choose_language
from pifia.cli.terminal import Terminal
from pifia_schemas.lang import Lang, say

_DETACHED = "PIFIA_DETACHED"


class Desktop(Terminal):
    """What the GM must not miss goes in a window of its own."""

    is_read = False

    def warn(self, text: str, end: str = "\n") -> None:
        super().warn(text, end)
        alerts.show(say(self.lang, "desktop.failed", cause=text))

    def alert(self, text: str) -> None:
        threading.Thread(target=alerts.show, args=(text,), daemon=True).start()


class _NoBrowser(webbrowser.BaseBrowser):
    """The last browser to be tried, which gives the GM the address."""

    def __init__(self, lang: Lang) -> None:
        super().__init__()
        self._lang = lang

    def open(self, url: str, new: int = 0, autoraise: bool = True) -> bool:
        alerts.show(say(self._lang, "desktop.no_browser", url=url))
        return True


def main() -> NoReturn:
    _restore_environment()
    args = sys.argv[1:]
    is_serving = args[:1] in ([], ["serve"])
    has_terminal = sys.stderr is not None and sys.stderr.isatty()
    if has_terminal or not is_serving:
        cli.main()
    if sys.platform == "darwin" and os.getppid() == 1 and _DETACHED not in os.environ:
        _detach(args)
    lang, _ = choose_language(args)
    webbrowser.register("pifia", None, _NoBrowser(lang))
    try:
        cli.main(Desktop)
    except Exception as error:
        alerts.show(say(lang, "desktop.failed", cause=say(lang, "errors.internal", detail=repr(error))))
        raise SystemExit(1) from None


def _restore_environment() -> None:
    """PyInstaller points the system at the app's own libraries, which would break a browser that it starts.

    Without PyInstaller's variables, a worker starts as a new copy of the app and finds them for itself.
    """
    for name in [name for name in os.environ if name.startswith("_PYI_")]:
        del os.environ[name]
    if sys.platform == "win32":
        import ctypes

        os.add_dll_directory(vars(sys)["_MEIPASS"])  # Children don't inherit this one.
        ctypes.windll.kernel32.SetDllDirectoryW(None)
    elif sys.platform == "linux":
        os.environ.pop("LD_LIBRARY_PATH", None)
        if original := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
            os.environ["LD_LIBRARY_PATH"] = original


def _detach(args: list[str]) -> NoReturn:
    """Finder won't start an app that it thinks is running, so a second double-click would do nothing."""
    subprocess.Popen([sys.executable, *args], env=os.environ | {_DETACHED: "1"}, start_new_session=True)
    raise SystemExit(0)
