"""A release's recordings on disk. A transcript has a line of JSON for each step, with what it `got`.

Two things keep them small. A Resolution leaves out the fields that have their usual value, and the first
line names the values that many requests share, such as `$bare` for a list of tokens.
"""

import gzip
import json
import shutil
from pathlib import Path

HERE = Path(__file__).parent
RELEASES = sorted(folder.parent for folder in HERE.glob("*/transcripts"))

_USUAL = {
    **dict.fromkeys(["replayed", "apply", "redelivered"], False),
    **dict.fromkeys(["parent", "answered", "undoes", "table", "row", "redirected_to", "outcome"]),
    **{field: [] for field in ["rolls", "effects", "questions", "withdrawn", "warnings"]},
    "visibility": "public",
    "context": {},
}


def rewritten(value, change):
    """A copy of some JSON, with `change` applied to every value in it, from the outside in."""
    value = change(value)
    if isinstance(value, dict):
        return {key: rewritten(inner, change) for key, inner in value.items()}
    if isinstance(value, list):
        return [rewritten(inner, change) for inner in value]
    return value


def _is_resolution(value):
    return isinstance(value, dict) and {"seq", "method", "title"} <= value.keys()


def save(file, steps, shared):
    used = {}

    def shorten(value):
        for name, meaning in shared.items():
            if value == meaning:
                used[name] = meaning
                return name
        if _is_resolution(value):
            return {key: inner for key, inner in value.items() if (key, inner) not in _USUAL.items()}
        return value

    shortened = rewritten(steps, shorten)
    lines = [json.dumps(line, ensure_ascii=False, separators=(",", ":")) for line in [used, *shortened]]
    file.write_text("\n".join(lines) + "\n", "utf-8", newline="\n")


def load(file):
    shared, *steps = map(json.loads, file.read_text("utf-8").splitlines())

    def restore(value):
        if isinstance(value, str):
            return shared.get(value, value)
        return _USUAL | value if _is_resolution(value) else value

    return rewritten(steps, restore)


def unpack_data(release, folder):
    """Puts the release's data folder there, byte for byte as the release left it."""
    shutil.copytree(release / "data", folder, ignore=shutil.ignore_patterns("*.gz"))
    journal = gzip.decompress((release / "data" / "journal.sqlite.gz").read_bytes())
    (folder / "journal.sqlite").write_bytes(journal)
