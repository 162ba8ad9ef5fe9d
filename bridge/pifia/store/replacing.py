"""Replacing a world in short steps, so that others play on, and yet all at once.

The new rows are written under a key that no world has. One last small step gives that key the world's name.
"""

import secrets
import time
from collections.abc import Generator, Iterator
from typing import Any

from pifia.store.journal import Journal, WorldKey
from pifia.store.rows import timestamp
from pifia.store.world import WorldStore

Rows = dict[str, list[tuple[Any, ...]]]
"""By table, oldest first, less the columns that say whose they are and where they stand."""

_DROP_OFFERS = """UPDATE resolutions SET pending = 0 WHERE rowid IN
    (SELECT rowid FROM resolutions INDEXED BY unapplied WHERE world = ?1 AND pending LIMIT ?2)"""
_DROP_QUESTIONS = """UPDATE questions SET open = 0 WHERE rowid IN
    (SELECT rowid FROM questions INDEXED BY open_questions WHERE world = ?1 AND open LIMIT ?2)"""
_TABLES = ("resolutions", "instances", "cases", "questions")
_ROWS_IN_A_STEP = 50


def rows_of(world: WorldStore) -> Rows:
    journal, key = world.journal, world.journal.key_of(world.name)
    return {
        table: journal.rows(
            f"SELECT {', '.join(_columns(journal, table))} FROM {table} WHERE world = ? ORDER BY rowid", key
        )
        for table in _TABLES
    }


def write_unseen(journal: Journal, rows: Rows) -> Generator[None, None, WorldKey]:
    """Returns the key that they are under. It first clears away whatever an earlier call left unused."""
    for (abandoned,) in journal.rows("SELECT key FROM world_keys WHERE name IS NULL"):
        for table in _TABLES:
            some = f"SELECT rowid FROM {table} WHERE world = ?1 LIMIT ?2"
            yield from _until_done(journal, f"DELETE FROM {table} WHERE rowid IN ({some})", abandoned)
        journal.rows("DELETE FROM world_keys WHERE key = ?", abandoned)
    key = secrets.token_bytes(8)
    journal.rows("INSERT INTO world_keys (key) VALUES (?)", key)
    for table, own in rows.items():
        columns = _columns(journal, table)
        insert = f"INSERT INTO {table} (world, {', '.join(columns)}) VALUES (?{', ?' * len(columns)})"
        for start in range(0, len(own), _ROWS_IN_A_STEP):
            with journal.transaction():
                for row in own[start : start + _ROWS_IN_A_STEP]:
                    journal.rows(insert, key, *row)
            yield
    return key


def switch_to(world: WorldStore, key: WorldKey) -> Iterator[None]:
    """What the world had stays readable, as a world of its own that is named for today and asks nothing."""
    journal, old_key = world.journal, world.journal.key_of(world.name)
    set_aside = {old_key: _dated_name(world)} if world.last_seq() else {}
    journal.name_worlds(set_aside | {key: world.name})
    # A stop here leaves some of them waiting, in a world that no tabletop connects to.
    yield from _until_done(journal, _DROP_OFFERS, old_key)
    yield from _until_done(journal, _DROP_QUESTIONS, old_key)


def _dated_name(world: WorldStore) -> str:
    name = stem = f"{world.name[:150]} ({timestamp(time.time())[:10]})"
    number = 1
    while WorldStore(world.journal, name).last_seq():
        number += 1
        name = f"{stem} {number}"
    return name


def _until_done(journal: Journal, change: str, key: WorldKey) -> Iterator[None]:
    """Repeats a change to a few of a world's rows, until it finds none."""
    while True:
        before = journal.changes
        journal.rows(change, key, _ROWS_IN_A_STEP)
        if journal.changes == before:
            return
        yield


def _columns(journal: Journal, table: str) -> list[str]:
    names = journal.rows("SELECT name FROM pragma_table_info(?) ORDER BY cid", table)
    return [name for (name,) in names if name not in ("world", "place")]
