"""Any edit can be undone, without harm to what was changed after it."""

from base64 import b64encode

from tests.editing.editor import CUTS
from tests.support.game import refused

ROW = "tables/melee-fumble/rows/4"


def test_edits_of_every_kind_undo_and_redo_to_the_byte(editor):
    editor.file.parent.mkdir()
    editor.file.write_bytes(b'# Ours\r\nextends = "classic" # always\r\n')
    csv = b64encode(b"Wild magic\nd4,Effect\n1-2,Low\n3-4,High\n").decode()
    versions = [editor.file.read_bytes()]
    for edit in (
        lambda: editor.change(ROW, text="Mine"),
        lambda: editor.call("import_tables", files=[{"name": "t.csv", "base64": csv}], save=True),
        lambda: editor.call("configure", check="3d6"),
        lambda: editor.do("remove_part", "tables/wild-magic"),
    ):
        edit()
        versions.append(editor.file.read_bytes())
    edits = editor.call("edits").edits
    assert [edits[0].label, edits[3].label] == [
        "Removed the table “Wild magic”",
        "Changed row 4 of “Melee fumble”",
    ]
    for edit, before in zip(edits, versions[-2::-1], strict=True):
        editor.call("undo_edit", edit=edit.id)
        editor.call("undo_edit", edit=edit.id)
        assert editor.file.read_bytes() == before
    for edit in reversed(edits):
        editor.call("undo_edit", edit=edit.id, redo=True)
    assert editor.file.read_bytes() == versions[-1]


def test_undoing_keeps_what_a_text_editor_has_changed_since(editor):
    first = editor.change(ROW, text="Mine").edit
    editor.save("tables/cuts", CUTS)
    editor.file.write_text("# By hand\n" + editor.file.read_text("utf-8").replace("Deep", "Deeper"), "utf-8")
    editor.call("undo_edit", edit=first)
    assert editor.marks("melee-fumble") == {}
    assert editor.read("tables/cuts/rows/4").value["text"] == "Deeper"
    assert editor.file.read_text("utf-8").startswith("# By hand\n")


def test_an_edit_that_was_written_over_or_built_on_is_not_undone(editor):
    condition = editor.save("conditions/bleeding", {"name": "Bleeding"}).edit
    first = editor.change(ROW, text="Mine").edit
    editor.change(ROW, text="Theirs", steps=[{"do": "condition", "name": "bleeding"}])
    before = editor.file.read_bytes()
    for edit in (first, condition):
        with refused(409) as error:
            editor.call("undo_edit", edit=edit)
        assert "row 4 of “Melee fumble”" in str(error.value)
    assert editor.file.read_bytes() == before
    assert not any(edit.undone for edit in editor.call("edits").edits)


def test_each_pack_has_its_own_edits(editor):
    edit = editor.change(ROW, text="Mine").edit
    editor.call("configure", pack="d20")
    with refused(404):
        editor.call("undo_edit", edit=edit)
    editor.call("configure", pack="classic")
    editor.call("undo_edit", edit=edit)
    assert editor.marks("melee-fumble") == {}
