"""The manual's examples are run, or checked against the schemas."""

import json
import os
import re
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from pifia.api import Game
from pifia_schemas.pack.loading import Layers
from pifia_schemas.protocol import METHODS
from pifia_schemas.services import SERVICES
from tests.support.wire import SECRET, critical, result_schema, schema

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
PROTOCOL = ROOT / "docs" / "protocol.md"


def blocks(language, *pages):
    pattern = rf"^```{language}\n(.*?)^```"
    return [block for page in pages for block in re.findall(pattern, page.read_text("utf-8"), re.S | re.M)]


async def test_the_protocols_examples_are_what_a_bridge_really_says(wire):
    messages = [json.loads(block) for block in blocks("json", PROTOCOL)]
    client = await wire.client(applies=True)
    assert len(messages) >= 4
    for request, reply in zip(messages[::2], messages[1::2], strict=True):
        schema(f"{request['method']}.params").validate(request["params"])
        result_schema(request["method"]).validate(reply["result"])
        said = await client.raw(request)
        assert said == reply | {
            "result": reply["result"] | {key: said["result"][key] for key in ("at", "epoch")}
        }


def test_the_ten_line_client_works(process):
    (script,) = blocks("python", PROTOCOL)
    assert len(script.strip().splitlines()) <= 10
    script = script.replace("7266", str(process.start().port))
    environment = os.environ | {"PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script, SECRET], encoding="utf-8", env=environment
    )
    assert "Orc takes 14 damage." in printed


def test_the_ten_line_client_can_be_the_applier_of_a_long_backlog(process):
    with Game(data=process.data, world="my first world") as game:
        for number in range(200):
            game.call("roll", **critical(str(number), 3, context=dict.fromkeys("abcdefghij", "ñ" * 500)))
    (script,) = blocks("python", PROTOCOL)
    script = script.replace("7266", str(process.start().port)).replace(
        "protocol=1", "protocol=1, applies=True"
    )
    printed = subprocess.check_output([sys.executable, "-X", "utf8", "-c", script, SECRET], encoding="utf-8")
    assert "Orc takes 14 damage." in printed


def test_the_ten_line_program_works(tmp_path):
    (script,) = blocks("python", ROOT / "docs" / "python.md")
    assert len(script.strip().splitlines()) <= 10
    environment = os.environ | {"PYTHONUTF8": "1"}
    printed = subprocess.check_output(
        [sys.executable, "-c", script], encoding="utf-8", env=environment, cwd=tmp_path
    )
    assert printed.splitlines()[1:] == ["Orc takes 7 damage.", "Orc: Stunned, 2 turns.", "False"]


def test_every_method_is_documented():
    assert [method for method in METHODS | SERVICES if f"`{method}" not in PROTOCOL.read_text("utf-8")] == []


@pytest.mark.parametrize("example", blocks("toml", *PAGES), ids=lambda example: str(len(example)))
def test_a_pack_example_loads_and_fits_the_schema(example):
    schema("pack").validate(tomllib.loads(example))
    assert Layers(Path("example.toml")).load(example).tables


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
