"""The GM's page: one folder for each of its tabs, in plain ES modules with no build step."""

from pathlib import Path

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_schemas.lang import LANGS

_PACKAGE = Path(__file__).parent.parent
_CATALOGUES = (
    "web",
    "console",
    "console_play",
    "console_editor",
    "console_sentences",
    "console_trying",
    "console_importing",
)


def console_files() -> Bundle:
    """Its files and the shared client's, by the path that they are served at."""
    own = gather(*(f"console/**/*.{kind}" for kind in ("mjs", "css", "svg", "html")), root=_PACKAGE)
    words = {f"lang/{lang}.json": as_json(sentences(lang, *_CATALOGUES)) for lang in LANGS}
    return {"index.html": own.pop("console/index.html"), **own, **gather("client/*.mjs"), **words}
