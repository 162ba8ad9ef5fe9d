"""Renaming, copying, removing, resetting and bringing back."""

import pytest

from pifia_schemas.pack import load_pack
from tests.editing.editor import CUTS
from tests.support.game import CLASSIC, refused

TABLE = "tables/melee-fumble"


def test_changed_rows_are_marked_and_reset_one_by_one(editor):
    editor.change(f"{TABLE}/rows/4", text="Mine")
    editor.change(f"{TABLE}/rows/5", steps=[])
    editor.save(f"{TABLE}/rows/13", {"text": "New"})
    editor.do("remove_part", f"{TABLE}/rows/12")
    assert editor.marks("melee-fumble") == {"4": "changed", "5": "changed", "12": "removed", "13": "own"}
    editor.save(f"{TABLE}/rows/4", reset=True)
    assert editor.marks("melee-fumble") == {"5": "changed", "12": "removed", "13": "own"}
    assert editor.entry(TABLE).mark == "changed"
    editor.save(TABLE, reset=True)
    assert (editor.entry(TABLE).mark, editor.pack.model_dump()) == ("original", CLASSIC.model_dump())


@pytest.mark.parametrize("path", [TABLE, f"{TABLE}/rows/12", "actions/run"])
def test_what_is_brought_back_still_has_its_house_rules(editor, path):
    editor.change(f"{TABLE}/rows/12", text="Ours")
    editor.change("actions/run", name="Dash")
    before = editor.pack.model_dump()
    editor.do("remove_part", path)
    assert editor.read(path).value is None
    editor.do("bring_back", path)
    assert editor.pack.model_dump() == before


def test_a_new_table_under_a_removed_ones_id_inherits_nothing(editor):
    editor.change(f"{TABLE}/rows/4", text="Ours")
    editor.do("remove_part", TABLE)
    editor.save(TABLE, CUTS)
    assert editor.read(f"{TABLE}/rows").value == CUTS["rows"]


def test_a_removed_tables_triggers_go_back_to_the_table_that_had_them(editor):
    editor.call("configure", pack="d20")
    editor.save("tables/cuts", CUTS | {"on": ["melee-critical"]})
    editor.change("tables/critical", on=["ranged-critical"], name="Crits")
    editor.save("tables/critical/on", ["ranged-critical"])
    editor.call("edit_table", table="cuts", remove=True)
    assert editor.pack.triggers == load_pack("d20").triggers


def test_another_table_stands_in_for_a_removed_one_until_it_is_back(editor):
    details = editor.call("table_outline", table="melee-fumble")
    assert (details.orphans, details.heir) == (["melee-fumble"], "ranged-fumble")
    editor.do("remove_part", TABLE, heir=details.heir)
    assert editor.pack.triggers["melee-fumble"] == "ranged-fumble"
    editor.do("bring_back", TABLE)
    assert editor.pack.model_dump() == CLASSIC.model_dump()
    editor.do("remove_part", TABLE)
    assert editor.call("outline").unanswered == ["melee-fumble"]


def test_a_table_that_edit_table_removes_leaves_play_its_button(editor):
    editor.call("edit_table", table="melee-fumble", remove=True)
    assert editor.pack.triggers["melee-fumble"] == "ranged-fumble"
    editor.call("edit_table", table="melee-fumble", restore=True)
    assert editor.pack.model_dump() == CLASSIC.model_dump()


def test_the_general_rules_are_marked_and_reset_without_the_gms_attributes(editor):
    listed = [*CLASSIC.settings.attributes, "luck"]
    editor.save("settings/attributes", listed)
    assert editor.entry("settings").mark == "original"
    editor.change("settings", check="3d6")
    assert editor.entry("settings").mark == "changed"
    editor.save("settings", reset=True)
    assert (editor.pack.settings.check, editor.pack.settings.attributes) == (CLASSIC.settings.check, listed)


def test_what_is_in_use_says_where(editor):
    steps = [{"do": "condition", "name": "bleeding"}, {"do": "heal", "amount": "@self.luck"}]
    editor.save("conditions/bleeding", {"name": "Bleeding"})
    editor.save("tables/cuts", CUTS | {"rows": {"1": {"text": "", "see": {"row": 3}}, "2-4": {"text": ""}}})
    editor.save("tables/more", CUTS | {"name": "More"})
    editor.change("tables/cuts/rows/1", steps=[*steps, {"do": "table", "name": "more"}])
    for path in ("conditions/bleeding", "attributes/luck", "tables/more", "tables/cuts/rows/2-4"):
        with refused(409) as error:
            editor.do("remove_part", path)
        assert "it is used in row 1 of “Cuts”." in str(error.value)
    with refused(409):
        editor.save("conditions/bleeding", None)
    assert [use.path for use in editor.entry("attributes/luck").used_in] == [["tables", "cuts", "rows", "1"]]


def test_a_copy_is_whole_independent_and_takes_no_trigger(editor):
    paths = [editor.do("copy_part", "tables/melee-critical", name="Crítico ñ").path for _ in range(2)]
    assert paths == [["tables", "critico_n"], ["tables", "critico_n_2"]]
    copy = editor.pack.tables["critico_n"]
    assert (copy.who, editor.pack.triggers) == ("target", CLASSIC.triggers)
    assert editor.read("tables/critico_n/rows").value == editor.read("tables/melee-critical/rows").value

    editor.save("conditions/fire", {"name": "Fire", "on_turn_end": [{"do": "remove", "name": "fire"}]})
    editor.do("copy_part", "conditions/fire", name="Greek fire")
    assert editor.read("conditions/greek_fire").value["on_turn_end"] == [
        {"do": "remove", "name": "greek_fire"}
    ]


def test_renaming_keeps_the_id_and_the_translation(editor):
    editor.do("rename_part", TABLE, name=" Oops ")
    assert editor.read(TABLE).value["name"] == {"en": "Oops", "es": CLASSIC.tables["melee-fumble"].name.es}
    with refused(-32602, "name"):
        editor.do("rename_part", TABLE, name=" ")
    with refused(409):
        editor.do("rename_part", TABLE, name="Stale", version="0")
    with refused(404):
        editor.do("rename_part", "tables/gone", name="Nothing")


def test_an_attribute_is_copied_renamed_removed_and_brought_back(editor):
    editor.call("configure", pack="d20")
    editor.do("copy_part", "attributes/level", name="Luck")
    editor.do("rename_part", "attributes/luck", name="Fortune")
    assert editor.call("pack").attributes["luck"] == "Fortune"
    for name in ("luck", "cha_save"):
        editor.do("remove_part", f"attributes/{name}")
        assert name not in editor.call("pack").attributes
    assert editor.entry("attributes/cha_save").mark == "removed"
    editor.do("bring_back", "attributes/cha_save")
    assert editor.call("pack").attributes == {
        name: load_pack("d20").label(name, "en") for name in editor.call("pack").attributes
    }
    assert editor.entry("attributes/cha_save").mark == "original"


def test_gaps_and_overlaps_are_found_and_rows_are_fitted_to_new_dice(editor):
    rows = {
        "9": {"text": "Far"},
        "1-3": {"text": "Low", "see": {"row": 9}},
        "3-4": {"text": "Mid"},
        "7": {"text": ""},
    }
    editor.save("tables/cuts", CUTS | {"roll": "1d6", "rows": rows})
    found = editor.call("table_outline", table="cuts")
    assert ([gap.text for gap in found.gaps], [both.text for both in found.overlaps]) == (["5–6"], ["3"])
    assert [(row.key, row.overlaps, row.unreachable) for row in found.rows] == [
        ("1-3", True, False),
        ("3-4", True, False),
        ("7", False, True),
        ("9", False, False),
    ]
    with refused(409):
        editor.call("refit_rows", table="cuts")
    editor.do("remove_part", "tables/cuts/rows/3-4")
    editor.change("tables/cuts", roll="1d20")
    editor.call("refit_rows", table="cuts")
    assert editor.read("tables/cuts/rows").value == {
        "1-12": {"text": "Low", "see": {"row": 17}},
        "13-16": {"text": ""},
        "17-20": {"text": "Far"},
    }


def test_house_rules_that_need_what_has_gone_leave_the_original_to_bring_back(editor):
    editor.save("conditions/bleeding", {"name": "Bleeding"})
    editor.change(f"{TABLE}/rows/12", steps=[{"do": "condition", "name": "bleeding"}])
    editor.do("remove_part", TABLE)
    editor.do("remove_part", "conditions/bleeding")
    with refused(409) as error:
        editor.do("bring_back", TABLE)
    assert "row 12 of “Melee fumble” needs something" in str(error.value)
    editor.save(TABLE, reset=True)
    assert editor.pack.model_dump() == CLASSIC.model_dump()


def test_a_criticals_copy_that_is_ticked_as_a_fumble_befalls_the_attacker(editor):
    editor.save("tables/cuts", CUTS | {"on": ["melee-critical"]})
    editor.do("copy_part", "tables/cuts", name="Slips")
    editor.call("edit_table", table="slips", on=["melee-fumble"])
    assert editor.hp_after("melee-fumble", 4) == (14, 24)


def test_a_table_that_is_reset_takes_no_trigger_from_the_gms_own(editor):
    editor.save("tables/cuts", CUTS | {"on": ["melee-fumble"]})
    editor.change(f"{TABLE}/rows/12", text="Ours")
    editor.save(TABLE, reset=True)
    assert (editor.entry(TABLE).mark, editor.pack.triggers["melee-fumble"]) == ("original", "cuts")


def test_a_table_that_changes_sides_one_tick_at_a_time_follows_and_warns_half_way(editor):
    editor.save("tables/cuts", CUTS | {"on": ["melee-critical"]})
    editor.call("edit_table", table="cuts", on=["melee-critical", "melee-fumble"])
    assert editor.call("table_outline", table="cuts").who_is_unusual
    editor.call("edit_table", table="cuts", on=["melee-fumble"])
    assert not editor.call("table_outline", table="cuts").who_is_unusual
    assert editor.hp_after("melee-fumble", 4) == (14, 24)
