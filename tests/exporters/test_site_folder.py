"""Exporting the site over whatever is in the folder. The engine's files make no difference to that."""

import json

import pytest

from pifia.app.site_folder import RECORD, write_site
from pifia.console import _CATALOGUES
from pifia.site import site_files
from pifia.store import files
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import catalogue

OLD, NEW, NEWER = ({"engine/worker.mjs": text} for text in (b"// old", b"// new", b"// newer"))


def contents(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()
    }


def test_a_new_version_replaces_the_old_and_leaves_the_gms_files(tmp_path):
    write_site(OLD, "en", tmp_path)
    (old,) = (found.name for found in tmp_path.iterdir() if found.is_dir())
    mine = {"CNAME": b"mine", f"{old}/notes.txt": b"added", f"{old}/console/base.css": b"changed"}
    for name, content in mine.items():
        (tmp_path / name).write_bytes(content)
    write_site(NEW, "en", tmp_path)
    found = contents(tmp_path)
    del found[RECORD]
    assert found == site_files(NEW, "en") | mine
    assert {entry.name for entry in (tmp_path / old).iterdir()} == {"notes.txt", "console"}


@pytest.mark.parametrize("name", ["index.html", "pifia-offline.js", RECORD])
@pytest.mark.parametrize("exported_before", [False, True])
def test_nothing_is_written_if_a_file_of_the_gms_is_in_the_way(tmp_path, name, exported_before):
    if exported_before:
        write_site(OLD, "en", tmp_path)
    (tmp_path / name).write_text("My own")
    before = contents(tmp_path)
    with pytest.raises(ConflictError, match=f"{name} is not as Pifia wrote it"):
        write_site(NEW, "en", tmp_path)
    assert contents(tmp_path) == before


def test_a_record_never_leads_out_of_its_folder(tmp_path):
    write_site(OLD, "en", tmp_path / "site")
    record = json.loads((tmp_path / "site" / RECORD).read_text())
    (tmp_path / "index.html").write_bytes((tmp_path / "site" / "index.html").read_bytes())
    (tmp_path / "site" / RECORD).write_text(json.dumps(record | {"../index.html": record["index.html"]}))
    write_site(NEW, "en", tmp_path / "site")
    assert (tmp_path / "index.html").exists()


def test_an_export_that_was_cut_short_is_cleared_up_by_the_next(tmp_path, monkeypatch):
    write_site(OLD, "en", tmp_path)
    write = files.write

    def write_until_the_last(file, content):
        if file.name == "pifia-offline.js":
            raise KeyboardInterrupt
        write(file, content)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):  # noqa: PT012
        patch.setattr(files, "write", write_until_the_last)
        write_site(NEW, "en", tmp_path)
    write_site(NEWER, "en", tmp_path)
    assert contents(tmp_path).keys() == {*site_files(NEWER, "en"), RECORD}


def test_the_site_rewords_all_that_sends_the_gm_to_a_terminal():
    console = {key: entry["en"] for area in _CATALOGUES for key, entry in catalogue(area).items()}
    advice = {key for key, text in console.items() if "pifia " in text or " --" in text}
    # The site never asks for a pairing code.
    assert advice - catalogue("console_site").keys() == {"no_secret", "wrong_secret"}
