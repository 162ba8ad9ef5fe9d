import json
import os
import random
import shutil
import time
from itertools import count
from pathlib import Path
from zipfile import ZIP_BZIP2, ZIP_DEFLATED, ZipFile

import pytest

from pifia.api import Game
from pifia.app import App
from pifia.app.automatic_backups import SECONDS_APART, back_up_if_due
from pifia.store import DataFolder, archive, journal
from pifia_schemas.errors import ConflictError, InvalidError
from tests.support.campaign import contents, execute, play, play_live, seq
from tests.support.wire import critical

JOURNAL = "journal.sqlite"


@pytest.fixture
def data(tmp_path):
    """A campaign at seq 20, with a house rule, a roster and a pairing code."""
    data = tmp_path / "campaña #1"
    play(data, 20)
    with Game(data=data) as game:
        game.call("configure", lang="es", check="1d20")
        game.call("roster", text="at 20")
    DataFolder(data).secret()
    return data


@pytest.fixture
def backup(pifia, data, tmp_path):
    """Of that campaign, which then goes on."""
    file = tmp_path / "copia ñ.zip"
    assert pifia("backup", "--out", file, "--data", data).out == f"Se ha escrito {file}\n"
    play(data, 40)
    with Game(data=data) as game:
        game.call("configure", lang="en", pack="d20", check="3d6")
        game.call("roster", text="at 40")
    return file


AT_20, AT_40 = (20, "es", "classic", "1d20", "at 20"), (40, "en", "d20", "3d6", "at 40")


def state(data):
    with Game(data=data, world="test") as game:
        chosen = game.call("configure")
        lang = DataFolder(data).settings().lang
        return game.call("scene").seq, lang, chosen.pack, chosen.check, game.call("roster").text


def kept(data, kind):
    return [each.path for each in DataFolder(data).backups.all(kind)]


def test_a_campaign_is_carried_to_another_computer_without_its_pairing_code(pifia, data, backup, tmp_path):
    with ZipFile(backup) as file:
        secret = DataFolder(data).secret().encode()
        assert [name for name in file.namelist() if secret in file.read(name)] == []
    assert pifia("restore", backup, "--data", tmp_path / "new").out == f"Restored {backup}\n"
    assert state(tmp_path / "new") == AT_20


def test_a_restore_keeps_what_it_replaces_and_the_pairing_code(pifia, data, backup):
    secret = DataFolder(data).secret()
    said = pifia("restore", backup, "--data", data).out
    (replaced,) = kept(data, "before-restore")
    assert (state(data), DataFolder(data).secret(), str(replaced) in said) == (AT_20, secret, True)
    assert not (data / "packs" / "d20.toml").exists()
    assert pifia("restore", replaced, "--data", data).status == 0
    assert (state(data), len(kept(data, "before-restore"))) == (AT_40, 2)


def test_a_damaged_campaign_can_be_restored_and_is_kept_as_it_was(pifia, data, backup):
    for name in (JOURNAL, f"{JOURNAL}-wal", "settings.json"):
        (data / name).write_text("junk")
    assert "is damaged" in pifia("backup", "--out", "no.zip", "--data", data).err
    assert pifia("restore", backup, "--data", data).status == 0
    (replaced,) = kept(data, "before-restore")
    assert (state(data), (replaced / f"{JOURNAL}-wal").read_text()) == (AT_20, "junk")


def test_a_mistake_in_a_pack_is_reported_and_keeps_nobody_from_their_journal(pifia, data, tmp_path):
    (data / "packs" / "classic.toml").write_text("extends = 5")
    assert pifia("backup", "--out", "b.zip", "--data", data).status == 0
    outcome = pifia("restore", "b.zip", "--data", tmp_path / "new")
    assert (outcome.status, "classic.toml" in outcome.err) == (0, True)


async def test_with_the_bridge_running_backing_up_works_and_restoring_says_what_to_do(pifia, process):
    await play_live(process.start(), 5)
    assert pifia("backup", "--out", "b.zip", "--data", process.data).status == 0
    refused = pifia("restore", "b.zip", "--data", process.data)
    assert (refused.status, "Restore from its console" in refused.err) == (1, True)
    assert await play_live(process, 9) == 9
    process.kill()
    assert pifia("restore", "b.zip", "--data", process.data).status == 0
    assert (seq(process.data), seq(*kept(process.data, "before-restore"))) == (5, 9)


def test_a_backup_overwrites_nothing_by_accident(pifia, data, backup):
    before = contents(data)
    for args, words in (
        (["--out", backup, "--data", data], "already exists"),
        (["--out", data / JOURNAL, "--force", "--data", data], "part of the data folder"),
        (["--out", backup / "under a file.zip", "--data", data], "Can't write"),
        (["--out", "b.zip", "--data", "nowhere"], "There is no journal"),
    ):
        outcome = pifia("backup", *args)
        assert (outcome.status, words in outcome.err) == (1, True), outcome.err
    assert (contents(data), list(Path().glob(".pifia-*"))) == (before, [])


# Bad files


def repack(file, changes, *, listed=True, compression=ZIP_DEFLATED):
    """None removes a member."""
    with ZipFile(file) as old:
        members = {name: old.read(name) for name in old.namelist()}
    manifest = json.loads(members.pop(archive.MANIFEST))
    members = {name: content for name, content in (members | changes).items() if content is not None}
    manifest["files"] = list(members) if listed else manifest["files"]
    with ZipFile(file, "w", compression) as new:
        for name, content in ({archive.MANIFEST: json.dumps(manifest)} | members).items():
            new.writestr(name, content)


def with_journal(file, harm):
    with ZipFile(file) as old:
        extracted = Path(old.extract(JOURNAL, file.parent / "extracted"))
    harm(extracted)
    repack(file, {JOURNAL: extracted.read_bytes()})


def with_sql(sql):
    return lambda file: with_journal(file, lambda extracted: execute(extracted, sql))


def other_zip(file):
    with ZipFile(file, "w") as other:
        other.writestr("module.json", "{}")


STRAYS = ["../evil", "/evil", "packs/../../evil", "packs/..\\..\\evil", "C:evil", "packs/C:evil", "packs//x"]
STRAYS += ["secret", "lock", "packs", "packs/NUL.toml", f"{JOURNAL}-wal", "packs/classic.toml/inside"]
BAD_FILES = {
    "missing": (os.unlink, "doesn't exist"),
    "empty": (lambda file: file.write_bytes(b""), "not a Pifia backup"),
    "text": (lambda file: file.write_text("1,Ouch"), "not a Pifia backup"),
    "another zip": (other_zip, "not a Pifia backup"),
    "cut short": (lambda file: file.write_bytes(file.read_bytes()[:-500]), "damaged or incomplete"),
    "lost member": (lambda file: repack(file, {"roster.json": None}, listed=False), "damaged or incomplete"),
    "no journal": (lambda file: repack(file, {JOURNAL: None}), "damaged or incomplete"),
    "bzip2": (lambda file: repack(file, {}, compression=ZIP_BZIP2), "damaged or incomplete"),
    "bad manifest": (lambda file: repack(file, {archive.MANIFEST: "[" * 9999}), "damaged or incomplete"),
    "newer": (lambda file: repack(file, {archive.MANIFEST: '{"format": 2, "x": 1}'}), "newer Pifia"),
    "newer journal": (with_sql(f"PRAGMA user_version = {journal.FORMAT + 1}"), "newer Pifia"),
    "bomb": (lambda file: repack(file, {JOURNAL: bytes(30_000_000)}), "far more than a real backup"),
    "many files": (lambda file: repack(file, {f"packs/{n}": "" for n in range(2001)}), "at most 2000 files"),
    "empty journal": (lambda file: repack(file, {JOURNAL: b""}), f"Its {JOURNAL} is damaged"),
    "junk journal": (lambda file: repack(file, {JOURNAL: b"junk" * 999}), f"Its {JOURNAL} is damaged"),
    "half a journal": (lambda file: with_journal(file, lambda j: os.truncate(j, 40960)), f"Its {JOURNAL}"),
    "trigger": (with_sql("CREATE TRIGGER t AFTER INSERT ON cases BEGIN SELECT 1; END"), f"Its {JOURNAL}"),
    "column": (with_sql("ALTER TABLE resolutions RENAME event TO other"), f"Its {JOURNAL}"),
    "row": (with_sql("UPDATE resolutions SET body = '{' WHERE seq = 7"), f"Its {JOURNAL}"),
    "library": (with_sql("INSERT INTO library VALUES ('orcs', '{')"), f"Its {JOURNAL}"),
    "settings": (lambda file: repack(file, {"settings.json": '{"format": 9}'}), "Its settings.json"),
} | {name: (lambda file, name=name: repack(file, {name: "x"}), "has no place in a backup") for name in STRAYS}


def test_a_bad_file_is_refused_with_a_reason_and_changes_nothing(pifia, data, backup, tmp_path):
    before = contents(data)
    for name, (harm, words) in BAD_FILES.items():
        file = Path(shutil.copy(backup, tmp_path / "bad.zip"))
        harm(file)
        outcome = pifia("restore", file, "--data", data)
        assert (outcome.status, words in outcome.err, "bad.zip" in outcome.err) == (1, True, True), name
        assert contents(data) == before, name
    assert list(tmp_path.rglob("evil")) == []


def test_a_backup_with_any_byte_changed_is_refused_or_is_whole(pifia, backup, tmp_path):
    original, choose = backup.read_bytes(), random.Random(1)
    # Most of a zip's structure is at its two ends.
    for place in [*choose.sample(range(-400, 200), 90), *choose.sample(range(len(original)), 10)]:
        damaged = bytearray(original)
        damaged[place] ^= 1 << choose.randrange(8)
        backup.write_bytes(damaged)
        outcome = pifia("restore", backup, "--data", tmp_path / str(place))
        assert "Nothing has been changed" in outcome.err or state(tmp_path / str(place)) == AT_20


def test_a_backup_cannot_choose_where_the_consoles_edits_go(pifia, data, backup):
    repack(backup, {"settings.json": '{"pack": "../elsewhere.toml"}'})
    assert pifia("restore", backup, "--data", data).status == 0
    assert DataFolder(data).settings().pack == "classic"


def test_a_campaign_that_shrinks_like_a_bomb_still_comes_back(pifia, data, tmp_path):
    (data / "packs" / "blank.toml").write_bytes(b"\n" * 25_000_000)
    assert pifia("backup", "--out", "b.zip", "--data", data).status == 0
    assert pifia("restore", "b.zip", "--data", tmp_path / "new").status == 0


# Interruptions


class Crash(BaseException):
    """Nothing in Pifia catches it, so the folder is left as a kill would leave it."""


def failing_at(patch, step, failure):
    """Counts the steps by which a restore changes the folder."""
    steps = count()

    def counted(real):
        def change(*args):
            if next(steps) == step:
                raise failure
            return real(*args)

        return change

    for name in ("rename", "replace", "rmdir"):
        patch.setattr(Path, name, counted(getattr(Path, name)))


def test_a_crash_at_any_step_of_a_restore_loses_neither_campaign(pifia, data, backup, tmp_path, monkeypatch):
    outcomes = []
    for step in count():
        folder = shutil.copytree(data, tmp_path / f"crash {step}")
        with monkeypatch.context() as patch:
            failing_at(patch, step, Crash)
            try:
                pifia("restore", backup, "--data", folder)
                break
            except Crash:
                pass
        half_way = pifia("--lang", "en", "backup", "--out", f"{step}.zip", "--data", folder)
        assert half_way.status == 0 or "has not finished" in half_way.err
        outcomes.append([state(folder), *map(state, kept(folder, "before-restore"))])
    unchanged = outcomes.count([AT_40])
    assert outcomes == [[AT_40]] * unchanged + [[AT_20, AT_40]] * (step - unchanged)
    assert 0 < unchanged < step - 10


def test_a_file_that_cannot_be_moved_leaves_the_game_as_it_was(data, monkeypatch):
    with Game(data=data, world="test") as game:
        name = game.call("backup").name
        game.call("roll", **critical("later"))
        with monkeypatch.context() as patch:
            failing_at(patch, 2, PermissionError(13, "In use", "settings.json"))
            with pytest.raises(ConflictError, match="Close any program that has it open"):
                game.call("restore", name=name)
        assert game.call("roll", **critical("and on")).seq == 22
    assert state(data) == (22, *AT_20[1:])


# Backups that nobody asks for


@pytest.fixture
def new_format(data, backup, tmp_path, monkeypatch):
    script = tmp_path / "next.sql"
    script.write_text("CREATE TABLE added (x);")
    monkeypatch.setattr(journal, "MIGRATIONS", [*journal.MIGRATIONS, str(script)])


def format_of(file):
    return int.from_bytes(file.read_bytes()[60:64])


def test_a_migration_comes_after_a_backup_in_the_old_format(data, new_format, tmp_path):
    assert (state(data), state(data), format_of(data / JOURNAL)) == (AT_40, AT_40, journal.FORMAT + 1)
    (before,) = kept(data, "before-upgrade")
    with ZipFile(before) as file:
        file.extractall(tmp_path / "before")
    assert (format_of(tmp_path / "before" / JOURNAL), state(tmp_path / "before")) == (journal.FORMAT, AT_40)


def test_with_no_backup_there_is_no_migration(data, new_format):
    (data / "backups").write_text("in the way")
    before = contents(data)
    with pytest.raises(InvalidError, match="could not be backed up first"):
        Game(data=data)
    assert contents(data) == before


def test_a_backup_in_an_older_format_is_restored(pifia, backup, new_format, tmp_path):
    assert pifia("restore", backup, "--data", tmp_path / "new").status == 0
    assert (format_of(tmp_path / "new" / JOURNAL), state(tmp_path / "new")) == (journal.FORMAT + 1, AT_20)


async def test_automatic_backups_follow_play_and_only_the_latest_stay(data, monkeypatch):
    async def check():
        with App.open(DataFolder(data), "en") as app:
            await back_up_if_due(app)
        return len(kept(data, "automatic"))

    clock = [time.time()]
    monkeypatch.setattr("time.time", lambda: clock[0])
    assert await check() == 1
    mine = kept(data, "automatic")[0].with_name("pifia-mine.zip")
    mine.touch()
    clock[0] += 60
    play(data, 21)
    assert await check() == 1  # Too soon.
    clock[0] += SECONDS_APART
    assert await check() == 2
    clock[0] += SECONDS_APART
    assert await check() == 2  # No play since.
    for day in range(5):
        clock[0] += 2 * SECONDS_APART
        play(data, 22 + day)
        clock[0] += 1
        assert await check() == min(3 + day, 5)
    assert mine.exists()
