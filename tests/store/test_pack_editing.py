"""A GM's pack file is theirs, whatever the console does to it."""

import os
import re
import tomllib
from base64 import b64encode
from random import Random

import pytest

from pifia.api import Game
from pifia.store import files, pack_writing
from pifia.store.pack_editing import KEPT_VERSIONS, revise_pack_file, with_changes
from pifia_schemas.pack import load_pack
from tests.support.game import refused
from tests.support.layouts import Author

MINE = """# Reglas de la peña de José
extends = "classic"
tables.ranged-fumble = false # nobody shoots
settings.check = "1d20"

[tables.mine]
name = "Mine"
roll = "1d2"

[tables.mine.rows.1]
text.es = 'Caída' # ours
text.en = 'A fall'
steps = [
  # It hurts.
  { times = 1, do = "damage", plus = 2 }, # as agreed
  { do = "condition", name = "prone", turns = 1 }, # briefly
]

[tables.mine.rows.2]
text = "Nothing"
"""


def edit_pack_file(file, changes, *more, **options):
    return revise_pack_file(file, lambda opened: with_changes(changes, opened), *more, **options)


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "mine.toml"
    file.write_bytes(MINE.encode())
    return file


@pytest.fixture
def console(file, tmp_path):
    with Game(file, tmp_path / "data") as game:
        yield game


def save_row(console, table="mine", key="1", **changes):
    row = console.call("row", table=table, key=key).row.model_dump()
    console.call("edit_row", table=table, key=key, row=row | changes)


def steps(console):
    return console.call("row", table="mine", key="1").row.steps


def test_each_edit_changes_only_what_the_gm_changed(console, file):
    console.call("configure", check="3d6")
    save_row(console, text="A tumble")
    hurt, prone = steps(console)
    save_row(console, steps=[hurt | {"who": "target", "if": None}, prone | {"name": "stunned"}])
    console.call("edit_table", table="mine", who="attacker", on=["melee-fumble"])
    assert file.read_text("utf-8") == (
        MINE.replace("1d20", "3d6")
        .replace("'A fall'", '"A tumble"')
        .replace("plus = 2", 'plus = 2, who = "target"')
        .replace("prone", "stunned")
        .replace('"1d2"\n', '"1d2"\non = ["melee-fumble"]\n')
    )


def test_saving_what_was_there_writes_nothing(console, file):
    before = files.stamp(file)
    save_row(console)
    save_row(console, "melee-fumble", "4")
    console.call("configure", check="1d20", critical={"end": "high"})
    console.call("edit_table", table="mine", on=[], who="attacker")
    assert (files.stamp(file), list(file.parent.glob("mine.toml.*"))) == (before, [])


def test_a_built_in_row_gains_only_the_change_and_a_removed_table_comes_back(console, file):
    save_row(console, "melee-fumble", "4", text="Gone!")
    assert tomllib.loads(file.read_text("utf-8"))["tables"]["melee-fumble"] == {
        "rows": {"4": {"text": {"en": "Gone!"}}}
    }
    before = file.read_bytes()
    console.call("edit_table", table="melee-critical", remove=True)
    assert "melee-critical" not in load_pack(file).tables
    console.call("edit_table", table="melee-critical", restore=True)
    assert file.read_bytes() == before


def test_a_step_of_another_kind_loses_the_old_ones_defaults(console, file):
    save_row(console, steps=[{"do": "item", "name": "prone", "change": "broken"}, {"do": "kill"}])
    assert [step["do"] for step in steps(console)] == ["item", "kill"]
    assert sorted(re.findall("#.*", file.read_text("utf-8"))) == sorted(re.findall("#.*", MINE))


def test_every_kind_of_edit_gives_the_same_pack_in_any_layout(console, file):
    csv = b64encode(b"Melee criticals\n2d6,Effect\n2-6,Low\n7-12,High\n").decode()

    def edit(text):
        file.write_bytes(text.encode())
        save_row(console, name="Oops", steps=[{"do": "halve"}, *reversed(steps(console))], see={"row": 2})
        console.call("configure", check="2d8", fumble={"end": "high", "width": 2})
        console.call("edit_table", table="ranged-fumble", restore=True)
        console.call("edit_table", table="ranged-critical", remove=True)
        console.call("import_tables", files=[{"name": "t.csv", "base64": csv}], save=True)
        assert sorted(re.findall("# note.*", file.read_text("utf-8"))) == sorted(re.findall("# note.*", text))
        return load_pack(file).model_dump()

    expected = edit(MINE)
    assert [step["do"] for step in expected["tables"]["mine"]["rows"]["1"]["steps"]] == [
        "halve",
        "condition",
        "damage",
    ]
    for seed in range(8):
        assert edit(Author(Random(seed)).write(tomllib.loads(MINE))) == expected, seed


def test_a_large_pack_keeps_its_comments(file):
    rows = "".join(f'{n} = {{ text = "{"word " * 20}" }} # row {n}\n' for n in range(1, 2501))
    text = f'{MINE}\n[tables.big]\nname = "Big"\nroll = "1d2500"\n[tables.big.rows]\n{rows}'
    file.write_bytes(text.encode())
    edit_pack_file(file, {"settings": {"check": "3d6"}})
    assert file.read_text("utf-8") == text.replace("1d20", "3d6")


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    ("mark", "encoding"),
    [
        *(("\ufeff", f"utf-{kind}") for kind in ("8", "16-le", "16-be", "32-le", "32-be")),
        *(("", encoding) for encoding in ("utf-8", "utf-16-le", "cp1252", "mac_roman", "cp850")),
    ],
)
def test_the_encoding_and_the_line_endings_stay(file, mark, encoding, newline):
    def saved(text):
        return (mark + text.replace("\n", newline)).encode(encoding)

    file.write_bytes(saved(MINE))
    edit_pack_file(file, {"tables": {"mine": {"rows": {"2": {"name": "Cañón"}}}}})
    assert file.read_bytes() == saved(f'{MINE}name = "Cañón"\n')
    edit_pack_file(file, {"name": "Ça 🎲"})
    assert load_pack(file).name.en == "Ça 🎲"
    assert file.read_bytes().endswith(saved(f'{MINE}name = "Cañón"\n')[-200:])


@pytest.mark.not_on("win32", reason="Windows has no such permissions, and links need a privilege")
def test_links_and_permissions_stay_and_the_old_versions_are_as_private(file):
    link = file.with_name("link.toml")
    link.symlink_to(file)
    file.chmod(0o640)
    mode = file.stat().st_mode
    for check in ("1d4", "1d6"):
        edit_pack_file(link, {"settings": {"check": check}})
    assert (link.is_symlink(), load_pack(file).settings.check) == (True, "1d6")
    assert [each.stat().st_mode for each in (file, *file.parent.rglob("*.bak"))] == [mode] * 3


def test_a_read_only_file_and_an_invalid_change_are_refused(console, file):
    with refused(-32602):
        save_row(console, steps=[{"do": "dance"}])
    file.chmod(0o444)
    with refused(-32602):
        console.call("configure", check="3d6")
    assert (file.read_text("utf-8"), list(file.parent.glob("mine.toml.*"))) == (MINE, [])


def test_the_first_version_and_the_latest_ones_are_kept(file):
    last = KEPT_VERSIONS + 5
    for number in range(1, last + 1):
        edit_pack_file(file, {"settings": {"check": f"1d20+{number}"}})
    kept = [*sorted(file.with_name("mine.toml.versions").iterdir()), file.with_name("mine.toml.bak")]
    assert [each.read_text("utf-8") for each in kept] == [
        MINE,
        *(MINE.replace("1d20", f"1d20+{number}") for number in range(last - KEPT_VERSIONS, last)),
    ]


@pytest.mark.parametrize(("module", "moment"), [(pack_writing, "edited"), (os, "fsync")])
@pytest.mark.parametrize("exists", [True, False])
def test_a_text_editors_save_during_an_edit_is_not_overwritten(file, monkeypatch, module, moment, exists):
    theirs, original = MINE.replace("ours", "mine"), getattr(module, moment)

    def saving_too(*args):
        file.write_bytes(theirs.encode())
        return original(*args)

    if not exists:
        file.unlink()
    monkeypatch.setattr(module, moment, saving_too)
    with refused(409):
        edit_pack_file(file, {"settings": {"check": "3d6"}}, 'extends = "classic"\n')
    assert (file.read_text("utf-8"), list(file.parent.glob(".*"))) == (theirs, [])


def test_a_save_between_the_request_and_its_work_is_not_overwritten(file):
    seen = files.stamp(file)
    file.write_bytes(MINE.replace("1d20", "1d100").encode())
    with refused(409):
        edit_pack_file(file, {"settings": {"check": "3d6"}}, None, seen)
    assert load_pack(file).settings.check == "1d100"
