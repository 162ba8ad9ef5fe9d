"""The console's files, by the path that they are served at."""

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_schemas.lang import LANGS


def console_files() -> Bundle:
    bundle = gather("web/**/*.mjs", "web/console/*.*")
    words = {f"lang/{lang}.json": as_json(sentences(lang, "web", "console")) for lang in LANGS}
    return {"index.html": bundle.pop("web/console/index.html"), **bundle, **words}
