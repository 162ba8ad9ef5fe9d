"""Everything that `pifia export roll20` writes."""

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_exporters.roll20 import pages, tables
from pifia_exporters.roll20.scripts import chat_script, mod_script
from pifia_schemas import __version__
from pifia_schemas.lang import LANGS, Lang
from pifia_schemas.pack import Pack


def roll20_files(pack: Pack, lang: Lang) -> Bundle:
    rollables = tables.rollables(pack, lang)
    return {
        "tables.txt": tables.import_commands(rollables).encode(),
        "macros.txt": tables.macros(rollables, lang).encode(),
        "by-hand.html": pages.by_hand(rollables, lang).encode(),
        "reference.html": pages.reference(pack, rollables, lang).encode(),
        "pifia-mod.js": mod_script(lang).encode(),
        **{f"extension/{name}": content for name, content in _extension().items()},
    }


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
                "matches": [f"https://app.roll20.net/editor{rest}" for rest in ("", "?*", "/*")],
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
    code = gather("roll20/extension/*.*", "roll20/*.mjs", "client/*.mjs")
    return {"manifest.json": as_json(manifest), "roll20/chat.js": chat_script().encode(), **locales, **code}
