"""Packs go to a friend, and tables from one pack to another."""

import gzip
from base64 import b64decode, b64encode

import pytest

from pifia.api import Game
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import built_in
from tests.editing.editor import CUTS, Editor
from tests.support.game import refused


def as_file(content, name="theirs.toml"):
    return {"name": name, "base64": b64encode(content).decode()}


def add_cuts(editor):
    steps = [
        {"do": "condition", "name": "bleeding", "unless": ["condition.bleeding"]},
        {"do": "condition", "name": "prone"},
        {"do": "heal", "amount": "@self.luck"},
    ]
    editor.save("labels/luck", "Good luck")
    editor.save("conditions/bleeding", {"name": "Our bleeding", "modifiers": {"luck": -1}})
    editor.save("tables/cuts", CUTS | {"on": ["melee-critical"]})
    editor.change("tables/cuts/rows/1-3", steps=steps)


@pytest.mark.parametrize("name", built_in())
def test_a_download_is_the_whole_pack_in_one_file(editor, tmp_path, name):
    editor.call("configure", pack=name)
    editor.save("tables/cuts", CUTS | {"on": ["melee-critical"], "who": "attacker"})
    download = editor.call("download_pack")
    (tmp_path / download.name).write_bytes(b64decode(download.base64))
    assert b"extends" not in b64decode(download.base64)
    assert load_pack(tmp_path / download.name).model_dump() == editor.pack.model_dump()


def test_a_friend_opens_it_changes_it_and_loses_nothing_of_their_own(editor, tmp_path):
    add_cuts(editor)
    file = as_file(gzip.compress(b64decode(editor.call("download_pack").base64)))
    with Game(data=tmp_path / "friend") as game:
        friend = Editor(game, tmp_path / "friend")
        friend.save("tables/own", CUTS | {"name": "Own"})
        own_file, own = friend.file, friend.file.read_bytes()
        assert friend.call("open_pack", file=file).pack is None
        choice = friend.call("open_pack", file=file, play=True).pack
        assert friend.hp_after("melee-critical", 4) == (24, 14)
        friend.change("tables/cuts/rows/4", text="Deeper")
        assert friend.call("open_pack", file=file, play=True).pack == choice
        assert (friend.marks("cuts"), own_file.read_bytes()) == ({"4": "changed"}, own)
        left = friend.call("other_packs").packs
        assert [(pack.pack, [table.name for table in pack.tables]) for pack in left] == [("classic", ["Own"])]

        editor.change("tables/cuts/rows/4", text="A new version")
        newer = as_file(b64decode(editor.call("download_pack").base64))
        assert friend.call("open_pack", file=newer, play=True).pack == f"{choice} 2"
        friend.call("configure", pack=choice)
        backup = friend.call("backup").name
        friend.call("configure", pack="d20")
        friend.call("restore", name=backup)
    with Game(data=tmp_path / "friend") as game:
        assert Editor(game, None).read("tables/cuts/rows/4").value["text"] == "Deeper"


@pytest.mark.parametrize(
    ("content", "name", "cause"),
    [
        (b"d4,Effect\n1,Ouch", "table.csv", "is not a Pifia pack"),
        (b'[project]\nname = "x"', "pyproject.toml", "is not a Pifia pack"),
        (b"\x89PNG\0\0", "map.png", "is not a Pifia pack"),
        (b"", "empty.toml", "is not a Pifia pack"),
        (b"\x1f\x8bnot really", "pack.toml", "is not a Pifia pack"),
        (b'format = 1\nname = "Cut', "pack.toml", "line 2"),
        (b'extends = "base.toml"', "pack.toml", "another file, “base.toml”"),
        (b'extends = "d20"\ntables.x.name = "X"', "pack.toml", "table x"),
        (b'format = 2\nname = "New"', "pack.toml", "newer"),
    ],
)
def test_a_bad_file_says_why_and_changes_nothing(editor, content, name, cause):
    with refused(-32602) as error:
        editor.call("open_pack", file=as_file(content, name), play=True)
    assert cause in str(error.value)
    assert (editor.call("configure").pack, list(editor.data.glob("packs/**/*"))) == ("classic", [])


def test_tables_left_in_another_pack_are_offered_and_come_with_what_they_need(editor):
    add_cuts(editor)
    editor.change("tables/melee-fumble/rows/4", text="Ours")
    editor.call("configure", pack="d20")
    [left] = editor.call("other_packs").packs
    assert [(table.id, table.own) for table in left.tables] == [("melee-fumble", False), ("cuts", True)]

    assert editor.call("bring_tables", source="classic", tables=["cuts"]).tables == ["cuts"]
    pack, d20 = editor.pack, load_pack("d20")
    assert pack.conditions.keys() - d20.conditions.keys() == {"bleeding_2"}
    assert pack.conditions["bleeding"] == d20.conditions["bleeding"]
    assert editor.read("tables/cuts/rows/1-3").value["steps"][:2] == [
        {"do": "condition", "name": "bleeding_2", "unless": ["condition.bleeding_2"]},
        {"do": "condition", "name": "prone"},
    ]
    assert (pack.label("luck", "en"), editor.hp_after("melee-critical", 4)) == ("Good luck", (24, 14))
    editor.call("bring_tables", source="classic", tables=["melee-fumble"])
    assert editor.call("other_packs").packs == []


@pytest.mark.parametrize("source", ["classic", "d20", "wounds", "percentile"])
@pytest.mark.parametrize("into", ["classic", "d20", "blank"])
def test_a_friends_tables_take_no_tables_place(editor, source, into):
    editor.call("configure", pack=into)
    theirs, mine = load_pack(source), load_pack(into)
    file = as_file(f'extends = "{source}"'.encode())
    added = editor.call("bring_tables", source=file, tables=list(theirs.tables)).tables
    pack = editor.pack
    assert [len(pack.tables[name].rows) for name in added] == [len(t.rows) for t in theirs.tables.values()]
    assert {trigger: pack.candidates(trigger) for trigger in mine.triggers} == {
        trigger: mine.candidates(trigger) for trigger in mine.triggers
    }
    assert all(pack.conditions[name] == condition for name, condition in mine.conditions.items())


def test_a_client_cannot_name_a_file_as_a_pack(editor):
    for choice in ("../mine.toml", "opened:../classic", "opened:unknown"):
        with refused(404):
            editor.call("bring_tables", source=choice, tables=["cuts"])
        with refused(404):
            editor.call("configure", pack=choice)
