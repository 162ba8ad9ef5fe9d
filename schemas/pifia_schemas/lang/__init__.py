"""Everything that a user reads, in Spanish and English.

The key `errors.no_table` is the entry `no_table` of `errors.toml`. An entry has `en` and `es`, and may
have `en_one` and `es_one` for when its `count` is 1.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, Protocol, get_args, runtime_checkable

Lang = Literal["es", "en"]
LANGS: tuple[Lang, ...] = get_args(Lang)


@runtime_checkable
class Translatable(Protocol):
    def say(self, lang: Lang) -> str: ...


class Message:
    """A sentence whose language is not chosen yet."""

    def __init__(self, key: str, /, **args: object) -> None:
        self.key = key
        self.args = args

    def say(self, lang: Lang) -> str:
        return say(lang, self.key, **self.args)


@cache
def catalogue(area: str) -> dict[str, dict[str, str]]:
    return tomllib.loads(Path(__file__).with_name(f"{area}.toml").read_text("utf-8"))


def say(lang: Lang, key: str, /, **args: object) -> str:
    area, _, name = key.partition(".")
    entry = catalogue(area)[name]
    template = entry.get(f"{lang}_one", entry[lang]) if args.get("count") == 1 else entry[lang]
    return template.format_map({name: _in_words(value, lang) for name, value in args.items()})


def _in_words(value: object, lang: Lang) -> object:
    # The protocol check is slow, and most values are plain.
    if not isinstance(value, str | int) and isinstance(value, Translatable):
        return value.say(lang)
    return value
