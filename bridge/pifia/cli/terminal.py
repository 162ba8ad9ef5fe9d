"""Talking to the person at the terminal."""

import sys
from dataclasses import dataclass
from typing import ClassVar

from pifia_schemas.lang import Lang, say
from pifia_schemas.text.plain import printable


@dataclass(frozen=True)
class Terminal:
    lang: Lang
    lang_given: bool
    is_read: ClassVar[bool] = True
    """Whether anybody sees what is printed."""

    def text(self, key: str, **args: object) -> str:
        return say(self.lang, f"cli.{key}", **args)

    def print(self, text: str = "") -> None:
        print(printable(text), flush=True)

    def say(self, key: str, **args: object) -> None:
        self.print(self.text(key, **args))

    def warn(self, text: str, end: str = "\n") -> None:
        print(printable(text), end=end, file=sys.stderr, flush=True)

    def alert(self, text: str) -> None:
        """Draws attention to something that has been printed. In a terminal it is in sight already."""
