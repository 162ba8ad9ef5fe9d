"""Any part of a pack is read and saved by its path."""

import tomllib
from random import Random

import pytest

from pifia.api import Game
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.loading import built_in
from pifia_schemas.pack.mistakes import PackError
from pifia_schemas.pack.parts import document_of, read_part, with_parts
from pifia_schemas.parts import Part
from tests.editing.editor import CUTS, Editor
from tests.support.game import CLASSIC, refused

ROW = "tables/melee-fumble/rows/4"


def paths_in(pack):
    document = document_of(pack)
    sections = ("tables", "conditions", "actions", "lists", "questions", "labels")
    named = [[section, key] for section in sections for key in document.get(section, {})]
    rows = [["tables", name, "rows", key] for name, table in pack.tables.items() for key in table.rows]
    return [["name"], ["settings"], ["board"], *named, *rows]


@pytest.mark.parametrize("name", built_in())
def test_every_part_saved_as_it_was_read_changes_nothing(editor, name):
    editor.call("configure", pack=name)
    parts = editor.call("parts", paths=paths_in(load_pack(name))).parts
    assert editor.call("edit_parts", parts=[part.model_dump() for part in parts]).edit is None
    assert editor.file.read_text("utf-8") == f'extends = "{name}"\n'


def varied(random, pack, paths):
    """A part that loses a key, takes another's value or keys, or goes."""
    path = random.choice(paths)
    value = read_part(pack, path).value
    other = read_part(pack, random.choice([p for p in paths if (p[0], len(p)) == (path[0], len(path))])).value
    if isinstance(value, dict) and value and random.random() < 0.6:
        section = value
        while random.random() < 0.5 and (inner := [v for v in section.values() if v and isinstance(v, dict)]):
            section = random.choice(inner)
        del section[random.choice(list(section))]
        return Part(path=path, value=value)
    mixed = value | other if isinstance(value, dict) and isinstance(other, dict) else other
    return Part(path=path, value=random.choice([other, other, mixed, None]))


@pytest.mark.parametrize("name", ["classic", "d20", "wounds", "percentile"])
def test_the_saved_file_is_always_the_pack_that_was_previewed_and_all_of_it_undoes(editor, name):
    editor.call("configure", pack=name)
    random, pack = Random(name), load_pack(name)
    paths = paths_in(pack)
    # Few parts, so that each is changed again and again.
    paths = [["settings"], *random.sample([p for p in paths if len(p) == 2], 9), *paths[-2:]]
    edits = []
    while len(edits) < 25:
        part = varied(random, random.choice([pack, load_pack(name)]), paths)
        try:
            pack = with_parts(pack, [part])
        except PackError:
            continue
        edits.append(editor.call("edit_parts", parts=[part.model_dump()]).edit)
        assert editor.pack.model_dump() == pack.model_dump(), (part, editor.file.read_text("utf-8"))
        pack = editor.pack
    for edit in filter(None, reversed(edits)):
        editor.call("undo_edit", edit=edit)
    assert editor.file.read_text("utf-8") == f'extends = "{name}"\n'


def test_a_value_replaces_the_part_and_the_file_gains_only_the_difference(editor):
    row = editor.read(ROW).value
    editor.save(ROW, {"text": row["text"], "steps": row["steps"]})
    assert tomllib.loads(editor.file.read_text("utf-8"))["tables"] == {
        "melee-fumble": {"rows": {"4": {"name": False, "see": False}}}
    }
    editor.call("configure", pack="d20")
    for critical in ({"if": ["@natural == 7"]}, {"end": "high", "all": ["weapon.magical"]}, {"end": "high"}):
        editor.change("settings", critical=critical)
        assert editor.pack.settings.critical.model_dump(exclude_defaults=True) == critical


def test_an_inherited_modifier_can_be_taken_away(tmp_path):
    dazed = 'name = "Dazed"\nstatus = "dazed"\nmodifiers = { ac = -2, attack = -1 }'
    base = f'extends = "blank"\n[conditions.dazed]\n{dazed}'
    (tmp_path / "base.toml").write_text(base)
    (tmp_path / "mine.toml").write_text('extends = "base.toml"\n')
    with Game(tmp_path / "mine.toml", tmp_path / "data") as game:
        editor = Editor(game, tmp_path)
        editor.save("conditions/dazed", {"name": "Dazed", "modifiers": {"ac": -2}})
        assert editor.read("conditions/dazed").value == {"name": "Dazed", "modifiers": {"ac": -2}}


def test_a_stale_save_is_refused_but_another_part_may_have_changed(editor):
    shown = editor.read(ROW)
    editor.change("tables/melee-fumble/rows/5", text="Another row")
    editor.save(ROW, {"text": "First tab"}, version=shown.version)
    with refused(409, "version") as error:
        editor.save(ROW, {"text": "Second tab"}, version=shown.version)
    assert "row 4 of “Melee fumble” has been changed elsewhere" in str(error.value)
    with refused(409):
        editor.save(ROW, {"text": "As if it were new"}, version="absent")
    assert editor.read(ROW).value == {"text": "First tab"}


@pytest.mark.parametrize(
    ("path", "value", "field"),
    [
        (ROW, {"text": "x", "steps": [{"do": "heal", "amount": "lots"}]}, f"{ROW}/steps/0/amount"),
        (ROW, "words", ROW),
        ("tables/cuts", CUTS | {"on": "down"}, "tables/cuts/on"),
        ("tables/cuts", CUTS | {"on": [{}], "who": []}, "tables/cuts/on/0"),
        ("tables/cuts", CUTS | {"rows": {}}, "tables/cuts/rows"),
        ("tables/melee-fumble/roll/deeper", 1, "tables/melee-fumble/roll"),
        ("tables/melee-fumble", {"name": "Mine", "roll": "2d6"}, "tables/melee-fumble/on"),
        ("tables", 7, "tables"),
        ("extends", "other.toml", "extends"),
    ],
)
def test_a_mistake_names_its_place_and_saves_nothing(editor, path, value, field):
    with refused(-32602, field.replace("/", ".")):
        editor.save(path, value)
    assert not editor.file.exists()


@pytest.mark.parametrize("how", ["edit_table", "edit_parts"])
def test_a_table_acts_on_whoever_its_triggers_say_unless_the_gm_says_otherwise(editor, how):
    def use_for(trigger, **who):
        if how == "edit_table":
            editor.call("edit_table", table="cuts", on=[trigger], **who)
        else:
            editor.change("tables/cuts", on=[trigger], **who)
        return editor.hp_after(trigger, 4)

    editor.save("tables/cuts", CUTS)
    assert use_for("melee-critical") == (24, 14)
    assert use_for("melee-fumble") == (14, 24)
    assert use_for("ranged-critical", who="attacker") == (14, 24)
    editor.change("tables/cuts", name="Backfires")
    assert editor.hp_after("ranged-critical", 4) == (14, 24)


def test_ticking_a_trigger_wins_it_whatever_the_order_of_the_tables(editor):
    editor.save("tables/first", CUTS)
    editor.save("tables/second", CUTS | {"on": ["melee-fumble"]})
    editor.change("tables/first", on=["melee-fumble"])
    assert editor.pack.triggers["melee-fumble"] == "first"
    editor.change("tables/melee-fumble", on=["melee-fumble"])
    assert editor.pack.triggers == CLASSIC.triggers
