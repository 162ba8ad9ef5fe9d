"""The Foundry module's files."""

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_schemas import __version__
from pifia_schemas.lang import LANGS, say

MODULE_ID = "pifia"


def module_files() -> Bundle:
    manifest = {
        "id": MODULE_ID,
        "title": "Pifia",
        "description": " / ".join(say(lang, "help.pifia_summary") for lang in LANGS),
        "version": __version__,
        # No `verified`: nobody has run it in a real build.
        "compatibility": {"minimum": "13"},
        "esmodules": ["foundry/module/main.mjs"],
        "styles": ["foundry/module/pifia.css"],
        "languages": [
            {"lang": lang, "name": say(lang, "web.language"), "path": f"lang/{lang}.json"} for lang in LANGS
        ],
    }
    return {
        "module.json": as_json(manifest),
        **{f"lang/{lang}.json": as_json({"PIFIA": sentences(lang, "web", "foundry")}) for lang in LANGS},
        **gather("foundry/module/**/*.mjs", "foundry/module/*.css", "client/*.mjs"),
    }
