"""Talking to the person at the terminal."""

import re
import sys
from dataclasses import dataclass

from pifia_schemas.lang import Lang, say

# Users' text must not move the cursor, colour the screen or reverse the line.
_CONTROL = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def one_line(text: str) -> str:
    return printable(" ".join(text.split()))


@dataclass(frozen=True)
class Terminal:
    lang: Lang
    lang_given: bool

    def text(self, key: str, **args: object) -> str:
        return say(self.lang, f"cli.{key}", **args)

    def print(self, text: str = "") -> None:
        print(printable(text), flush=True)

    def say(self, key: str, **args: object) -> None:
        self.print(self.text(key, **args))

    def warn(self, text: str, end: str = "\n") -> None:
        print(printable(text), end=end, file=sys.stderr, flush=True)
