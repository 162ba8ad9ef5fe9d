"""Which language the command speaks."""

import locale
import os
import sys
from collections.abc import Sequence
from itertools import pairwise

from pifia_schemas.lang import LANGS, Lang


def choose_language(args: Sequence[str]) -> tuple[Lang, bool]:
    """The language, and whether `--lang` asked for it. It is read early because usage errors need it."""
    words = [part for arg in args for part in (arg.split("=", 1) if arg.startswith("--lang=") else [arg])]
    asked = [lang for flag, value in pairwise(words) for lang in LANGS if (flag, value) == ("--lang", lang)]
    return (asked[-1], True) if asked else (system_language(), False)


def system_language() -> Lang:
    variables = (os.environ.get(name) for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    name = next(filter(None, variables), "")
    if sys.platform == "win32" and not name:
        import ctypes

        name = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    return "es" if locale.normalize(name).lower().startswith("es") else "en"
