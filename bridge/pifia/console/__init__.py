"""The GM's page: one folder for each of its tabs, in plain ES modules with no build step."""

from collections.abc import Sequence
from pathlib import Path

from pifia_exporters.bundles import Bundle, as_json, gather, sentences
from pifia_schemas.lang import LANGS

_PACKAGE = Path(__file__).parent.parent
_MAIN = "console/main.mjs"
_CATALOGUES = (
    "web",
    "console",
    "console_play",
    "console_editor",
    "console_sentences",
    "console_trying",
    "console_importing",
)


def console_files(entry: str = _MAIN, wording: Sequence[str] = ()) -> Bundle:
    """Its files and the shared client's, by the path that they are served at.

    A host other than the companion names the module that its page starts at, and the catalogues whose
    sentences add to the console's or replace them.
    """
    own = gather(*(f"console/**/*.{kind}" for kind in ("mjs", "css", "svg", "html")), root=_PACKAGE)
    words = {f"lang/{lang}.json": as_json(sentences(lang, *_CATALOGUES, *wording)) for lang in LANGS}
    page = own.pop("console/index.html").replace(_MAIN.encode(), entry.encode())
    return {"index.html": page, **own, **gather("client/*.mjs"), **words}
