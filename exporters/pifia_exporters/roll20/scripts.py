"""Roll20's plain scripts. A Mod and a content script can't import, so their files are joined here."""

import json
import re

from pifia_exporters.bundles import ROOT, sentences
from pifia_exporters.roll20.escaping import CHAT_SYNTAX, LOOK_ALIKES
from pifia_schemas import __version__
from pifia_schemas.lang import Lang

# Each becomes a constant in the Mod, named after its file. tests/types/roll20/sandbox.d.ts declares them.
_MODULES = (
    "client/ids",
    "client/receipts",
    "client/triggers",
    "roll20/durations",
    "roll20/weapons",
    "roll20/mod/attacks",
    "roll20/mod/tracker",
)
_MOD_PARTS = (
    "state",
    "tokens",
    "sheets",
    "conditions",
    "requests",
    "turns",
    "offers",
    "results",
    "announcing",
    "macros",
    "commands",
    "main",
)

_EXPORT = re.compile(r"^export (?=(?:function|const) (\w+))", re.MULTILINE)
_MODULE_SYNTAX = re.compile(r"^(?:import|export)\b.*", re.MULTILINE)


def chat_script() -> str:
    """What the Mod and the extension's content script share."""
    return "\n".join(
        [
            _constant("CHAT_SYNTAX", CHAT_SYNTAX),
            _constant("LOOK_ALIKES", LOOK_ALIKES),
            _read("roll20/chat.js"),
        ]
    )


def mod_script(lang: Lang) -> str:
    """All of a game's scripts share one scope, so ours is wrapped in a function."""
    return "\n".join(
        [
            f"// Pifia {__version__} for Roll20",
            "(() => {",
            '"use strict";',
            _constant("WORDS", sentences(lang, "web", "roll20_live")),
            *(inline_module(path.rpartition("/")[2], _read(f"{path}.mjs")) for path in _MODULES),
            chat_script(),
            *(_read(f"roll20/mod/{name}.js") for name in _MOD_PARTS),
            "})();\n",
        ]
    )


def inline_module(name: str, source: str) -> str:
    """An ES module as a constant that holds its exports, as `import * as name` would give them.

    The module may use `export function` and `export const`, and no other form of export or import.
    """
    exports, body = _EXPORT.findall(source), _EXPORT.sub("", source)
    unsupported = _MODULE_SYNTAX.search(body)
    if unsupported:
        raise ValueError(f"{name}.mjs can't go into a plain script, because of: {unsupported[0]}")
    return f"const {name} = (() => {{\n{body}\nreturn {{ {', '.join(exports)} }};\n}})();\n"


def _constant(name: str, value: object) -> str:
    return f"const {name} = {json.dumps(value, indent=2)};"


def _read(path: str) -> str:
    return (ROOT / path).read_text("utf-8")
