"""Nothing is left out of the built app: each part that loads late does its work there."""

import base64
import json
import tomllib
from pathlib import Path
from typing import get_args
from urllib.request import ProxyHandler, build_opener

from packaging.requirements import Requirement

from pifia.api import Game
from pifia.cli import COMMANDS
from pifia.console import console_files
from pifia_exporters.foundry.module import module_files
from pifia_schemas.console import ExportKind
from tests.importing import documents, workbooks
from tests.shipping.app.computer import console, wire_to

ROOT = Path(__file__).parents[3]
ROWS = [["1", "Caída"], ["2", "Tropiezo"], ["3", "Resbalón"], ["4", "Nada"]]


def each_format():
    def lines(pattern):
        return "".join(pattern.format(*row) for row in ROWS)

    sheets = {"Pifias": [["d4", "Efecto"], *ROWS]}
    word_table = documents.table(*(documents.row(*row) for row in sheets["Pifias"]))
    return {
        "txt": lines("{}. {}\n").encode("utf-16"),
        "csv": lines("{};{}\n").encode("cp1252"),
        "md": ("| d4 | Efecto |\n|---|---|\n" + lines("| {} | **{}** |\n")).encode(),
        "html": f"<html><table>{lines('<tr><td>{}</td><td>{}</td></tr>')}</table></html>".encode(),
        "json": json.dumps(dict(ROWS)).encode(),
        "yaml": lines("- roll: {}\n  text: {}\n").encode(),
        "xlsx": workbooks.xlsx(sheets),
        "xls": workbooks.xls(sheets),
        "ods": workbooks.ods(sheets),
        "docx": documents.docx(word_table),
        "odt": documents.odt(lines("<text:p>{}. {}</text:p>")),
    }


async def test_the_consoles_work_is_done_as_it_is_from_the_source(computer):
    computer.double_click("serve", "--port", 0)
    url, _ = await computer.next_page()
    async with wire_to(url) as wire:
        fetch = build_opener(ProxyHandler({})).open
        for name, content in console_files().items():
            with fetch(f"http://127.0.0.1:{wire.port}/{name}") as response:
                assert response.read() == content, name

        gm = await console(wire, url)
        for kind, content in each_format().items():
            upload = {"name": f"pifias.{kind}", "base64": base64.b64encode(content).decode()}
            tables = json.dumps(
                (await gm.call("import_tables", files=[upload]))["tables"], ensure_ascii=False
            )
            assert all(text in tables for _, text in ROWS), kind

        with Game(lang="en") as game:
            for kind in get_args(ExportKind):
                assert (await gm.call("export", kind=kind))["base64"] == game.call(
                    "export", kind=kind
                ).base64, kind

        (computer.home / "Data" / "modules").mkdir(parents=True)
        module = Path((await gm.call("install_foundry", path=str(computer.home)))["folder"])
        assert {name: (module / name).read_bytes() for name in module_files()} == module_files()

        assert (await gm.call("restore", name=(await gm.call("backup"))["name"]))["kept"]


def test_every_command_is_there_and_does_as_it_does_from_the_source(computer, pifia):
    listed = computer.type("--help")
    assert [command for command in COMMANDS if f"  {command} " not in listed] == []
    for args in (["roll", "melee-critical", "--damage", "1d8", "--seed", 1, "--json"], ["check", "d20"]):
        assert computer.type(*args).count("\n") == pifia(*args).out.count("\n") > 0
    assert "Ana" in computer.type("demo", "--lang", "es")


def test_it_holds_every_file_of_the_source(app):
    (inside,) = {file.parents[2] for file in app.rglob("pifia/console/index.html") if not file.is_symlink()}
    source = [
        file.relative_to(ROOT / folder)
        for folder in ("bridge", "schemas", "exporters")
        for file in (ROOT / folder).rglob("*.*")
        if file.suffix != ".pyc" and file.name != ".DS_Store"
    ]
    assert [file for file in source if not (inside / file).exists()] == []


def test_the_licence_of_every_dependency_ships_with_it(app):
    notices = next(app.rglob("THIRD-PARTY-NOTICES.txt")).read_text("utf-8").lower()
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    names = [
        "python",
        "pyinstaller",
        "pygments",
        *(Requirement(line).name for line in project["dependencies"]),
    ]
    assert [name for name in names if f"=\n{name} " not in notices.replace("_", "-")] == []
    assert "openssl" in notices
