"""The Foundry module's files."""

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_schemas import __version__
from pifia_schemas.lang import LANGS, Lang, say
from pifia_schemas.text.phrases import listed

MODULE_ID = "pifia"
MANIFEST, ZIP = "module.json", "pifia.zip"

# The major versions whose rules the module knows. They go in `flags`, because Foundry hides a module that has
# `relationships.systems` from the worlds of every other system.
SYSTEMS = {"dnd5e": {"minimum": "5", "maximum": "6"}, "pf2e": {"minimum": "7", "maximum": "8"}}


def module_files(*, base: str | None = None, carried: Bundle | None = None) -> Bundle:
    """`base` is where it will be published. Only the standalone one has `carried`: the engine and console."""
    # The console's own sentences are in `lang`.
    words = "foundry/lang" if carried else "lang"
    manifest = {
        "id": MODULE_ID,
        "title": "Pifia",
        "description": " / ".join(_description(lang) for lang in LANGS),
        "version": __version__,
        # No `verified`: nobody has run it in a real build.
        "compatibility": {"minimum": "13"},
        "flags": {MODULE_ID: {"systems": SYSTEMS, **({"standalone": True} if carried else {})}},
        "esmodules": ["foundry/module/main.mjs"],
        "styles": ["foundry/module/pifia.css"],
        "languages": [
            {"lang": lang, "name": say(lang, "web.language"), "path": f"{words}/{lang}.json"}
            for lang in LANGS
        ],
    }
    if base:
        manifest |= {"manifest": f"{base}/{MANIFEST}", "download": f"{base}/{ZIP}"}
    return {
        MANIFEST: as_json(manifest),
        **{f"{words}/{lang}.json": as_json({"PIFIA": sentences(lang, "web", "foundry")}) for lang in LANGS},
        **gather("foundry/module/**/*.mjs", "foundry/module/*.css", "client/*.mjs"),
        **(carried or {}),
    }


def _description(lang: Lang) -> str:
    systems = listed(lang, [f"{name} {ends['minimum']}-{ends['maximum']}" for name, ends in SYSTEMS.items()])
    return f"{say(lang, 'help.pifia_summary')} {say(lang, 'foundry.supported', systems=systems)}"
