"""The console and the engine as static files, for any web host.

All but three files go in a folder named after their content, so no cache can mix two versions. The three
are the page, the manifest and the service worker, whose addresses must never change.
"""

import hashlib
import json
import re
from base64 import b64encode
from html import escape
from pathlib import Path
from string import Template

from pifia.console import console_files
from pifia_exporters.bundles import Bundle, as_json, gather
from pifia_schemas.lang import LANGS, Lang, say

PAGE = "index.html"
MANIFEST = "pifia-manifest.json"
SERVICE_WORKER = "pifia-offline.js"

_HERE = Path(__file__).parent
_BACKGROUND = "#f3eee3"
_OBSTACLES = ("as_file", "no_storage", "not_loaded")


def site_files(engine: Bundle, lang: Lang) -> Bundle:
    """The whole site, in a safe order to write it: what a file refers to comes before that file.

    `lang` is only for the description that a device shows when it installs the site.
    """
    own = gather("site/*.mjs", "site/*.css", "site/*.png", root=_HERE.parent)
    files = _as_js(console_files("site/start.mjs", ["console_site"]) | own | engine)
    page = _page(files.pop(PAGE).decode(), files)
    folder = f"pifia-{_version({PAGE: page.encode(), **files})}"
    page = re.sub(r'(href|src)="(?=(client|console|site)/)', rf'\1="{folder}/', page)
    files = {f"{folder}/{name}": content for name, content in files.items()}
    files[MANIFEST] = _manifest(folder, lang)
    return files | {PAGE: page.encode(), SERVICE_WORKER: _service_worker(page, files)}


def _as_js(files: Bundle) -> Bundle:
    """Many hosts serve `.mjs` with a type that browsers refuse to run, and all of them know `.js`."""
    renamed = {}
    for name, content in files.items():
        # Pyodide's own files stay as they were published. The engine tells it where each is.
        is_our_text = name.endswith((".mjs", ".html", ".json")) and not name.startswith("engine/pyodide")
        rewritten = content.replace(b'.mjs"', b'.js"') if is_our_text else content
        renamed[re.sub(r"\.mjs$", ".js", name)] = rewritten
    return renamed


def _version(files: Bundle) -> str:
    hashes = {name: _integrity(content) for name, content in files.items()}
    return hashlib.sha256(json.dumps(hashes, sort_keys=True).encode()).hexdigest()[:12]


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(hashlib.sha256(content).digest()).decode()}"


def _page(console_page: str, files: Bundle) -> str:
    """The console's own page, with the site's tags and something to see while the engine starts."""
    guard = _source("obstacles.js")
    scripts = (name for name in files if name.startswith(("console/", "site/")) and name.endswith(".js"))
    blanks = {
        "background": _BACKGROUND,
        "manifest": MANIFEST,
        "guard": f"<script>{guard}</script>",
        "guard_hash": _integrity(guard.encode()),
        "preloads": "\n".join(f'<link rel="modulepreload" href="{name}" />' for name in scripts),
        "no_scripts": _in_both_languages("no_scripts"),
        "obstacles": "\n".join(
            f'<div id="{key}" role="alert" hidden>{_in_both_languages(key)}</div>' for key in _OBSTACLES
        ),
    }
    head, body = (Template(_source(name)).substitute(blanks) for name in ("head.html", "body.html"))
    return console_page.replace("</title>", f"</title>\n{head}").replace("<body>", f"<body>\n{body}")


def _in_both_languages(key: str) -> str:
    """For when the page can't load its sentences, or find out which language the GM chose."""
    return "".join(f'<p lang="{lang}">{escape(say(lang, f"site.{key}"))}</p>' for lang in LANGS)


def _manifest(folder: str, lang: Lang) -> bytes:
    icons = [
        {"src": f"{folder}/site/icon-{size}.png", "sizes": f"{size}x{size}", "type": "image/png"}
        | {"purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return as_json(
        {
            "name": "Pifia",
            "short_name": "Pifia",
            "description": say(lang, "site.description"),
            "lang": lang,
            "start_url": "./",
            "scope": "./",
            "display": "standalone",
            "background_color": _BACKGROUND,
            "theme_color": _BACKGROUND,
            "icons": icons,
        }
    )


def _service_worker(page: str, files: Bundle) -> bytes:
    site = {
        "version": _version(files),
        "page": page,
        "files": {name: _integrity(content) for name, content in files.items()},
    }
    blank = '{ version: "", page: "", files: {} }'
    return _source("service-worker.js").replace(blank, json.dumps(site, indent=2)).encode()


def _source(name: str) -> str:
    return (_HERE / name).read_text("utf-8")
