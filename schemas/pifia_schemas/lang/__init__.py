"""Everything that a user reads, in Spanish and English.

The key `errors.no_table` is the entry `no_table` of `errors.toml`. An entry has `en` and `es`, and may
have `en_one` and `es_one` for when its `count` is 1.
"""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any, Literal, get_args

Lang = Literal["es", "en"]
LANGS: tuple[Lang, ...] = get_args(Lang)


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


def say(lang: Lang, key: str, /, **args: Any) -> str:
    """Any argument that has a `say` of its own is put in the same language."""
    for name, value in args.items():
        if hasattr(value, "say"):
            args[name] = value.say(lang)
    return _template(lang, key, args.get("count") == 1).format_map(args)


@cache
def _template(lang: Lang, key: str, singular: bool) -> str:
    area, _, name = key.partition(".")
    entry = catalogue(area)[name]
    return entry.get(f"{lang}_one", entry[lang]) if singular else entry[lang]
