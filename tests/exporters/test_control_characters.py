import io
import json
import re
import zipfile
from typing import get_args

import pytest

from pifia.app.exporting import download
from pifia_schemas.console import ExportKind
from pifia_schemas.pack.loading import BUILT_IN, check, parse_toml
from pifia_schemas.pack.values import Wording

CONTROLS = "\x00\x07\x08\x1b\x1f\x7f\x9b\u202e\u2066\r\v\f\x85\u2028"


def soiled(value):
    """With control characters in every text."""
    if not isinstance(value, dict):
        return value
    return {key: inner + CONTROLS if key in ("es", "en") else soiled(inner) for key, inner in value.items()}


def texts(name, content):
    if name.endswith(".zip"):
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            for inner in archive.namelist():
                yield from texts(inner, archive.read(inner))
    elif name.endswith(".json"):
        yield from strings(json.loads(content))
    elif name.endswith((".txt", ".html", ".js")):
        yield content.decode()


def strings(value):
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from strings(inner)
    elif isinstance(value, str):
        yield value


@pytest.mark.parametrize("kind", get_args(ExportKind))
def test_no_control_character_in_a_pack_reaches_an_export(kind):
    file = BUILT_IN / "classic.toml"
    document = soiled(parse_toml(file.read_text("utf-8"), file))
    row = {"text": CONTROLS, "steps": [{"do": "kill", "if": [f"target.tag.boss{CONTROLS}"]}]}
    document["tables"]["mine"] = {"name": CONTROLS, "roll": "1d2\x1f", "rows": {"1-2": row}}
    exported = "".join(texts(*download(kind, check(document, file), "en")))
    assert exported
    assert re.findall(f"[{CONTROLS}]", exported) == []


def test_a_text_keeps_its_lines_tabs_and_emoji():
    family = "\N{MAN}\N{ZERO WIDTH JOINER}\N{GIRL}"
    assert Wording(en=f"a\r\nb\vc\td\x1b[0m\x00 {family}").say("es") == f"a\nb\nc\td {family}"
