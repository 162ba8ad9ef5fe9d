"""Everything that `pifia export roll20` writes."""

import json

from pifia_exporters.bundles import ROOT, Bundle, as_json, gather, sentences
from pifia_exporters.roll20 import tables
from pifia_schemas import __version__
from pifia_schemas.lang import LANGS, Lang
from pifia_schemas.pack import Pack

_MOD_PARTS = (
    "chat.js",
    "mod/state.js",
    "mod/tokens.js",
    "mod/requests.js",
    "mod/results.js",
    "mod/commands.js",
)


def roll20_files(pack: Pack, lang: Lang) -> Bundle:
    rollables = tables.rollables(pack, lang)
    return {
        "tables.txt": tables.import_commands(rollables).encode(),
        "macros.txt": tables.macros(rollables, lang).encode(),
        "by-hand.html": tables.sheet(rollables, lang).encode(),
        "pifia-mod.js": _mod(lang).encode(),
        **{f"extension/{name}": content for name, content in _extension().items()},
    }


def _mod(lang: Lang) -> str:
    """One script. All of a game's scripts share one scope, so ours is wrapped in a function."""
    words = sentences(lang, "web", "roll20_live")
    parts = [(ROOT / "roll20" / name).read_text("utf-8") for name in _MOD_PARTS]
    head = [f"// Pifia {__version__} for Roll20", "(() => {", '"use strict";']
    return "\n".join([*head, f"const WORDS = {json.dumps(words, indent=2)};", *parts, "})();\n"])


def _extension() -> Bundle:
    manifest = {
        "manifest_version": 3,
        "name": "Pifia",
        "description": "__MSG_extension_description__",
        "version": __version__,
        "default_locale": "en",
        "minimum_chrome_version": "119",
        # A service worker's own socket to loopback needs no host permission.
        "permissions": ["storage"],
        "background": {"service_worker": "roll20/extension/worker.mjs", "type": "module"},
        "action": {"default_popup": "roll20/extension/popup.html"},
        "content_scripts": [
            {
                "matches": ["https://app.roll20.net/editor/*"],
                "js": ["roll20/chat.js", "roll20/extension/content.js"],
            }
        ],
    }
    locales = {
        f"_locales/{lang}/messages.json": as_json(
            {key: {"message": text} for key, text in sentences(lang, "web", "roll20_live").items()}
        )
        for lang in LANGS
    }
    code = gather("roll20/chat.js", "roll20/extension/*.*", "client/*.mjs")
    return {"manifest.json": as_json(manifest), **locales, **code}
