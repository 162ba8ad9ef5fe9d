"""Which language the command speaks."""

import locale
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from pathlib import Path

from pifia.store import DataFolder
from pifia_schemas.errors import PifiaError
from pifia_schemas.lang import LANGS, Lang


def choose_language(args: Sequence[str]) -> tuple[Lang, bool]:
    """The language, and whether `--lang` asked for it. It is read early because usage errors need it."""
    asked = [lang for value in _values_of("--lang", args) for lang in LANGS if value == lang]
    return (asked[-1], True) if asked else (_saved_language(args) or system_language(), False)


def _values_of(flag: str, args: Sequence[str]) -> list[str]:
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith(f"{flag}=") else [arg])]
    return [value for word, value in pairwise(words) if word == flag]


def _saved_language(args: Sequence[str]) -> Lang | None:
    """The one chosen in the console. A command that needs the settings says what is wrong with them."""
    folders = _values_of("--data", args)
    with suppress(PifiaError, OSError, ValueError):
        return DataFolder(Path(folders[-1]) if folders else None).settings().lang
    return None


def system_language() -> Lang:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    if sys.platform == "darwin" and not name:
        name = _finder_language()
    return "es" if locale.normalize(name).lower().startswith("es") else "en"


def _finder_language() -> str:
    """An app that Finder starts has no language in its environment."""
    import plistlib

    with suppress(OSError, ValueError, LookupError):
        preferences = (Path.home() / "Library/Preferences/.GlobalPreferences.plist").read_bytes()
        return str(plistlib.loads(preferences)["AppleLanguages"][0])
    return ""
