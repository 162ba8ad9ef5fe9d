import sqlite3
from contextlib import closing

import pytest

from pifia.store import Journal
from pifia.store.journal import FORMAT
from pifia.world import Worlds, dice
from pifia_schemas.errors import JournalError
from pifia_schemas.events import HpEvent
from tests.support.game import CLASSIC, Game, Tab, brief, refused


@pytest.fixture
def file(tmp_path):
    file = tmp_path / "diario ñ #1%.sqlite"
    with closing(Game(journal=Journal.open(file))) as game:
        for _ in range(100):
            game.roll("melee-critical", 10)
    return file


def overwrite(file, offset):
    with file.open("r+b") as stream:
        stream.seek(offset)
        stream.write(b"\xff" * 8192)


def execute(file, sql):
    with closing(sqlite3.connect(file)) as db:
        db.executescript(sql)


@pytest.mark.parametrize(
    ("harm", "words"),
    [
        (lambda file: execute(file, f"PRAGMA user_version = {FORMAT + 1}"), "newer Pifia"),
        (lambda file: execute(file, "PRAGMA application_id = 5"), "damaged"),
        (lambda file: overwrite(file, 0), "damaged"),
        (lambda file: overwrite(file, 4096 * 40), "damaged"),
        (lambda file: file.write_bytes(file.read_bytes()[:100_000]), "damaged"),
        (lambda file: file.write_bytes(b"S"), "damaged"),
        (lambda file: file.write_bytes(b""), "damaged"),
        (lambda file: execute(file, "DROP TABLE cases"), "damaged"),
        (lambda file: file.with_name(f"{file.name}-wal").write_bytes(b"?" * 9000), "damaged"),
    ],
)
def test_a_newer_or_damaged_journal_is_refused_and_left_untouched(file, harm, words):
    harm(file)
    before = {path: path.read_bytes() for path in file.parent.iterdir()}
    with pytest.raises(JournalError, match=words):
        Journal.open(file)
    assert {path: path.read_bytes() for path in file.parent.iterdir()} == before


@pytest.mark.parametrize(
    ("fault", "cure"),
    [("query_only = ON", "query_only = OFF"), ("max_page_count = 1", "max_page_count = 99999")],
)
def test_a_read_only_or_full_disk_gives_503_and_the_event_can_be_sent_again(file, fault, cure):
    with closing(Game(journal=Journal.open(file))) as game:
        watcher, before = Tab(applies=False), game.borne("orc")
        game.world.join(watcher)
        game.worlds.journal.rows(f"PRAGMA {fault}")
        with refused(503):
            game.roll("melee-critical", 10, event_id="x")
        assert (game.borne("orc"), game.world.store.last_seq(), watcher.heard) == (before, 100, [])

        game.worlds.journal.rows(f"PRAGMA {cure}")
        again = game.roll("melee-critical", 10, rolls={"turns": 2}, event_id="x")
        assert (again.seq, again.replayed, brief(again)) == (101, False, ["orc +stunned(2)"])


def test_an_applier_is_not_offered_what_could_not_be_marked_as_offered(file):
    with closing(Game(journal=Journal.open(file))) as game:
        game.worlds.journal.rows("PRAGMA query_only = ON")
        with refused(503):
            game.join()
        assert game.world.clients == []


def test_long_events_do_not_make_a_long_log(file):
    with closing(Journal.open(file)) as journal:
        world, horde = Worlds(journal, CLASSIC, dice())["w"], [str(number) for number in range(500)]
        for number in range(40):
            world.play(None, HpEvent(event_id=str(number), targets=horde, damage="1"), "en")
        written = journal.rows("SELECT sum(length(body)) FROM resolutions WHERE world = 'w'")[0][0]
        assert file.with_name(f"{file.name}-wal").stat().st_size < written / 2


def test_commits_are_durable(file):
    with closing(Journal.open(file)) as journal:
        names = ("journal_mode", "synchronous", "fullfsync")
        assert [journal.rows(f"PRAGMA {name}")[0][0] for name in names] == ["wal", 2, 1]


def test_a_journal_that_cannot_be_written_is_refused_at_the_start(file, monkeypatch):
    monkeypatch.setattr("os.access", lambda path, mode: path != file)  # Root may write anything.
    with pytest.raises(JournalError, match="Allow writing there"):
        Journal.open(file)


def test_damage_that_shows_during_play_gives_503(file):
    with closing(Game(journal=Journal.open(file))) as game:
        game.worlds.journal.rows("UPDATE resolutions SET real_hp = '{'")
        with pytest.raises(JournalError, match="Stop Pifia"):
            game.join()
