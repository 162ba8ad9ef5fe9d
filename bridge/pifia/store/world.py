"""One world's part of the journal.

This is the only copy of its state. Every read goes to it, so memory and disk can't disagree, and start-up
costs the same however long the campaign has run.
"""

import json
import time
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from pydantic import BaseModel
from pydantic_core import to_json

from pifia.rules.case import Case, Turn
from pifia.rules.instances import Instance
from pifia.rules.state import Changes, Record, Ruling
from pifia.store.journal import Journal
from pifia.store.late_reading import LateReading, before_changing
from pifia.store.rows import FORMAT, InstanceRow, dump, dump_case, load_case, load_instance, load_record
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.events import Event
from pifia_schemas.pack.conditions import Blockable
from pifia_schemas.remembered import as_json

M = TypeVar("M", bound=BaseModel)

_PAGE = 100
_HAS_TRACKER = "SELECT 1 FROM trackers WHERE world = ?"
_INSTANCES = "SELECT format, body FROM instances"
_TURNS = """FROM resolutions INDEXED BY turns
            WHERE world = ?1 AND turn_order IS ?2 AND turn IS NOT NULL AND NOT undone"""
_SAVE_INSTANCE = f"""
    INSERT INTO instances (world, {", ".join(InstanceRow._fields)}, format)
    VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, {FORMAT})
    ON CONFLICT (world, id) DO UPDATE
    SET live = ?4, body = ?6, affects_rolls = ?7, on_another_clock = ?8, format = {FORMAT}"""
_RECORD = "SELECT body, at, real_hp, pending, offered, acked, undone FROM resolutions WHERE world = ?1"


class Revision(NamedTuple):
    epoch: str | None
    changes: int
    marks: int


@dataclass(frozen=True)
class WorldStore:
    """Implements the rules' `State`. In every statement, `?1` is the world's key."""

    journal: Journal
    name: str

    def _sql(self, sql: str, *args: object) -> list[Any]:
        return self.journal.rows(sql, self.journal.key_of(self.name), *args)

    def _change(self, sql: str, *args: object) -> None:
        """Every transaction that changes the world must have one of these, or a `_mark`."""
        self.journal.revisions[self.name] += 1
        self._sql(sql, *args)

    def _mark(self, sql: str, *args: object) -> None:
        """Notes how far events have got with a tabletop."""
        self.journal.marks[self.name] += 1
        self._sql(sql, *args)

    def _all(self, model: type[M], sql: str, *args: object) -> list[M]:
        return [self.journal.load(model, body) for (body,) in self._sql(sql, *args)]

    def _one(self, model: type[M], sql: str, *args: object) -> M | None:
        return next(iter(self._all(model, sql, *args)), None)

    def _load(self, load: Callable[..., Any], row: tuple[Any, ...]) -> Any:
        return load(self.journal, *row)

    def _instances(self, rest: str, *args: object) -> list[Instance]:
        return [self._load(load_instance, row) for row in self._sql(f"{_INSTANCES} {rest}", *args)]

    def _records(self, where: str, *args: object) -> list[Record]:
        return [self._load(load_record, row) for row in self._sql(f"{_RECORD} AND {where}", *args)]

    # Reading

    @property
    def revision(self) -> Revision:
        """While it stays the same, so does all that an event can read."""
        return Revision(self.journal.epoch, self.journal.revisions[self.name], self.journal.marks[self.name])

    def last_seq(self) -> int:
        return int(self._sql("SELECT max(seq) FROM resolutions WHERE world = ?1")[0][0] or 0)

    def turn(self, order: str | None = None) -> Turn:
        latest = self._one(Turn, f"SELECT turn {_TURNS} ORDER BY seq DESC LIMIT 1", order)
        return latest or Turn(active=[], started=0, recovering=[], order=order)

    def turn_left_by(self, seq: int) -> Turn | None:
        left = "SELECT turn FROM resolutions WHERE world = ?1 AND seq = ?2 AND turn IS NOT NULL"
        return self._one(Turn, left, seq)

    def latest_turns(self, order: str | None, limit: int) -> list[str]:
        """The ids of the `turn` and `end_scene` events that stand in that turn order, oldest first."""
        # An answer can save the turn too, when it settles a recovery roll.
        rows = self._sql(f"SELECT id {_TURNS} AND parent IS NULL ORDER BY seq DESC LIMIT ?3", order, limit)
        return [event_id for (event_id,) in reversed(rows)]

    def turn_orders(self, first: int, last: int) -> list[str | None]:
        """Those that have a turn in that stretch of `seq`."""
        orders = """SELECT DISTINCT turn_order FROM resolutions
                    WHERE world = ?1 AND seq BETWEEN ?2 AND ?3 AND turn IS NOT NULL"""
        return [order for (order,) in self._sql(orders, first, last)]

    def turns_through(self, order: str | None, seq: int, limit: int) -> list[Turn]:
        """The latest that stand in that turn order, up to a `seq`, oldest first."""
        latest = f"SELECT turn {_TURNS} AND parent IS NULL AND seq <= ?3 ORDER BY seq DESC LIMIT ?4"
        return self._all(Turn, latest, order, seq, limit)[::-1]

    def conditions(self, token: str | None = None) -> list[Instance]:
        live = "INDEXED BY borne WHERE world = ?1 AND live"
        if token is None:
            return self._instances(f"{live} ORDER BY place")
        return self._instances(f"{live} AND token = ?2 ORDER BY place", token)

    def conditions_as_of_now(self, tokens: Iterable[str] | None = None) -> Iterator[Instance]:
        """Those tokens' or all. Each is read when it is asked for, and no later event shows in them."""
        # Only the index is read here, which takes a small part of the time.
        places = "SELECT place FROM instances INDEXED BY borne WHERE world = ?1 AND live"
        if tokens is None:
            rows = self._sql(places)
        else:
            rows = [row for token in tokens for row in self._sql(f"{places} AND token = ?2", token)]
        reading = LateReading(self.journal, sorted(place for (place,) in rows))
        return (load_instance(self.journal, *row) for row in reading)

    def affecting_rolls(self, token: str) -> list[Instance]:
        live = "INDEXED BY affecting_rolls WHERE world = ?1 AND live AND affects_rolls"
        return self._instances(f"{live} AND token = ?2 ORDER BY place", token)

    def on_other_clocks(self) -> list[Instance]:
        live = "INDEXED BY on_other_clocks WHERE world = ?1 AND live AND on_another_clock"
        return self._instances(f"{live} ORDER BY place")

    def on_turn_timers(self) -> list[Instance]:
        # Injuries and lost weapons pile up over a campaign, and a search is quicker than reading them.
        maybe = """INDEXED BY borne WHERE world = ?1 AND live
                   AND (instr(body, '"turns":') OR instr(body, '"recovery":')) ORDER BY place"""
        return [instance for instance in self._instances(maybe) if instance.on_a_turn_timer]

    def blocker(self, token: str, ability: Blockable) -> Instance | None:
        oldest = """INDEXED BY borne
                    WHERE world = ?1 AND live AND token = ?2 AND instr(blocks, ?3) ORDER BY place LIMIT 1"""
        return next(iter(self._instances(oldest, token, ability)), None)

    def instance(self, instance_id: str) -> Instance | None:
        return next(iter(self._instances("WHERE world = ?1 AND id = ?2", instance_id)), None)

    def record(self, resolution_id: str) -> Record | None:
        return next(iter(self._records("id = ?2", resolution_id)), None)

    def id_at(self, seq: int) -> str:
        return str(self._sql("SELECT id FROM resolutions WHERE world = ?1 AND seq = ?2", seq)[0][0])

    def has_seen(self, event_id: str) -> bool:
        return bool(self._sql("SELECT 1 FROM resolutions WHERE world = ?1 AND id = ?2", event_id))

    def event(self, resolution_id: str) -> dict[str, Any]:
        """The parameters that it was sent with, less its tokens."""
        ((event,),) = self._sql("SELECT event FROM resolutions WHERE world = ?1 AND id = ?2", resolution_id)
        return dict(json.loads(event))

    def answers(self, resolution_id: str) -> list[Record]:
        return self._records("parent = ?2 ORDER BY seq", resolution_id)

    def hp_history(self, token: str, start: int) -> list[Record]:
        # An index would cost every roll a write, and what a GM undoes is nearly always recent.
        # The query is the same for all tokens, so that a `Moment` runs it once for a crowd.
        kinds = " OR ".join(f"""instr(body, '"kind":"{kind}"')""" for kind in ("hp", "death", "revive"))
        undo, named = '"method":"undo"', f'"token":{to_json(token).decode()}'
        page = f"""{_RECORD} AND seq BETWEEN ?2 AND ?3
                   AND ({kinds} OR real_hp != '{{}}' OR instr(body, '{undo}')) ORDER BY seq"""
        return [
            self._load(load_record, row)
            for seqs in self._pages(after=start - 1)
            for row in self._sql(page, seqs[0], seqs[-1])
            if undo in row[0] or named in row[0]
        ]

    def _pages(self, after: int) -> Iterator[list[int]]:
        """Every later `seq`, few enough at a time for any query on them to be quick."""
        while seqs := self.seqs(after, None, _PAGE):
            yield seqs
            after = seqs[-1]

    def has_had_a_tabletop(self) -> bool:
        return bool(self._sql("SELECT 1 FROM resolutions WHERE world = ?1 AND offered LIMIT 1"))

    def case(self, case_id: str) -> Case | None:
        rows = self._sql("SELECT format, body FROM cases WHERE world = ?1 AND id = ?2", case_id)
        return load_case(self.journal, *rows[0]) if rows else None

    def asked_by(self, question_id: str) -> str | None:
        rows = self._sql("SELECT asker FROM questions WHERE world = ?1 AND id = ?2", question_id)
        return rows[0][0] if rows else None

    def questions(self) -> list[Question]:
        return self._all(Question, "SELECT body FROM questions WHERE world = ?1 AND open ORDER BY place")

    def unapplied(self) -> list[Record]:
        return self._records("pending ORDER BY seq")

    def next_unapplied(self, after: int, through: int) -> Record | None:
        first = """SELECT min(seq) FROM resolutions INDEXED BY unapplied
                   WHERE world = ?1 AND pending AND seq > ?2 AND seq <= ?3"""
        return next(iter(self._records(f"seq = ({first})", after, through)), None)

    def last_question(self) -> int:
        """The place of the newest question of any world."""
        return int(self.journal.rows("SELECT max(place) FROM questions")[0][0] or 0)

    def next_question(self, after: int, through: int) -> tuple[int, Question] | None:
        """An open one, with its place."""
        first = """SELECT place, body FROM questions INDEXED BY open_questions
                   WHERE world = ?1 AND open AND place > ?2 AND place <= ?3 ORDER BY place LIMIT 1"""
        rows = self._sql(first, after, through)
        return next(((place, self.journal.load(Question, body)) for place, body in rows), None)

    def history(self, after: int, limit: int) -> list[Record]:
        return list(self.stretch(self.seqs(after, None, limit)))

    def latest(self, limit: int) -> list[Record]:
        return self._records("seq > 0 ORDER BY seq DESC LIMIT ?2", limit)[::-1]

    def seqs(self, after: int, before: int | None, limit: int) -> list[int]:
        """The first after one `seq`, or the last before another. A world that has been put back has gaps."""
        later = "SELECT seq FROM resolutions WHERE world = ?1 AND seq > ?2"
        if before is None:
            return [seq for (seq,) in self._sql(f"{later} ORDER BY seq LIMIT ?3", after, limit)]
        rows = self._sql(f"{later} AND seq < ?3 ORDER BY seq DESC LIMIT ?4", after, before, limit)
        return [seq for (seq,) in reversed(rows)]

    def stretch(self, seqs: list[int]) -> Iterator[Record]:
        """From the first of those to the last, as they stand now. Each is read when it is asked for."""
        between = f"{_RECORD} AND seq BETWEEN ?2 AND ?3 ORDER BY seq"
        rows = self._sql(between, seqs[0], seqs[-1]) if seqs else []
        return (load_record(self.journal, *row) for row in rows)

    def title(self) -> str:
        """What the GM calls this world."""
        rows = self.journal.rows("SELECT name FROM trackers WHERE world = ?", self.name)
        return str(rows[0][0]) if rows else self.name

    def whole_history(self) -> Iterator[Record]:
        for seqs in self._pages(after=0):
            yield from self.stretch(seqs)

    # Writing. A roll's flags go in as `int`, because sqlite3 searches for an adapter for each `bool`.

    def write(
        self, event: Event, ruling: Ruling, *, offered: bool, rows: Iterable[InstanceRow] | None = None
    ) -> None:
        """The event and the state that it leaves. The caller makes them one transaction.

        `rows` are the ruling's instances, if they have been made ready beforehand.
        """
        resolution, changes = ruling.resolution, ruling.changes
        body = as_json(resolution).decode()
        self.journal.count_row(len(body))
        self._change(
            """INSERT INTO resolutions
               (world, seq, id, parent, at, event, body, turn, turn_order, pending, offered)
               VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            resolution.seq,
            resolution.id,
            resolution.parent,
            time.time(),
            dump(event, exclude={"tokens"}, exclude_none=True),
            body,
            changes.turn.model_dump_json() if changes.turn else None,
            changes.turn.order if changes.turn else None,
            int(ruling.deliverable),
            int(offered),
        )
        for undone in changes.undone:
            self._change(
                "UPDATE resolutions SET undone = 1, pending = 0 WHERE world = ?1 AND id = ?2", undone
            )
        self._save_instances(changes, rows)
        if changes.case:
            self._save_case(changes.case, resolution)

    def _save_instances(self, changes: Changes, ready: Iterable[InstanceRow] | None = None) -> None:
        if self.journal.late_readings:
            before_changing(self.journal, self.name, [*changes.instances, *changes.forgotten])
        if changes.instances:
            key = self.journal.key_of(self.name)
            rows = ready or map(InstanceRow.of, changes.instances.values())
            self.journal.write_each(_SAVE_INSTANCE, ((key, *row) for row in rows))
        for instance_id in changes.forgotten:
            self._sql("DELETE FROM instances WHERE world = ?1 AND id = ?2", instance_id)

    def _save_case(self, case: Case, resolution: Resolution) -> None:
        if case.questions:
            self._sql("REPLACE INTO cases VALUES (?1, ?2, ?3, ?4)", case.id, dump_case(case), FORMAT)
        else:
            self._sql("DELETE FROM cases WHERE world = ?1 AND id = ?2", case.id)
        for closed in filter(None, [resolution.answered, *resolution.withdrawn]):
            self._sql("UPDATE questions SET open = 0 WHERE world = ?1 AND id = ?2", closed)
        for question in resolution.questions:
            self._sql(
                "INSERT INTO questions (world, id, asker, open, body) VALUES (?1, ?2, ?3, 1, ?4)",
                question.id,
                case.id,
                question.model_dump_json(),
            )

    def mark_offered(self) -> None:
        self._mark("UPDATE resolutions SET offered = 1 WHERE world = ?1 AND pending AND NOT offered")

    def mark_offered_between(self, after: int, through: int) -> None:
        self._mark(
            """UPDATE resolutions INDEXED BY unapplied SET offered = 1
               WHERE world = ?1 AND pending AND NOT offered AND seq > ?2 AND seq <= ?3""",
            after,
            through,
        )

    def mark_applied(self, resolution_id: str, real_hp: dict[str, int]) -> None:
        """A tracker has applied it, which leaves it as an offer and its ack would have."""
        self._mark("UPDATE resolutions SET offered = 1 WHERE world = ?1 AND id = ?2", resolution_id)
        self.mark_acked(resolution_id, real_hp)

    def has_tracker(self) -> bool:
        without = self.journal.without_a_tracker
        if self.name not in without and not self.journal.rows(_HAS_TRACKER, self.name):
            without.add(self.name)
        return self.name not in without

    def mark_acked(self, resolution_id: str, real_hp: dict[str, int]) -> None:
        self._mark(
            "UPDATE resolutions SET acked = 1, pending = 0, real_hp = ?3 WHERE world = ?1 AND id = ?2",
            resolution_id,
            json.dumps(real_hp),
        )
