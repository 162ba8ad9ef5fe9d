"""A world's live state: the part of its journal that play needs in order to go on somewhere else.

It is the conditions in force, the open questions, the offers that wait, the turns of the fights in progress,
and the latest events, so that those can still be undone. None of that grows as a campaign gets longer.
"""

import json
from collections.abc import Iterator
from typing import Annotated, Any, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from pifia.rules.case import Case, Turn
from pifia.rules.instances import Instance
from pifia.rules.state import Changes
from pifia.store.world import WorldStore
from pifia_schemas.base import Model
from pifia_schemas.effects import ConditionEffect, Resolution

RECENT_EVENTS = 30
_TURNS_OF_A_FIGHT = 100
_FIGHT_ABANDONED_AFTER = 1000
"""A turn order that has had no turn in this many events is left behind."""

_LARGEST_SEQ = 2**53
_ENTRY = """SELECT body, at, event, turn, pending, offered, acked, undone, real_hp FROM resolutions
            WHERE world = ?1 AND seq = ?2"""
_WITH_ITS_ANSWERS = """SELECT seq FROM resolutions WHERE world = ?1 AND id = ?2
                       UNION ALL SELECT seq FROM resolutions WHERE world = ?1 AND parent = ?2"""
_LIVE_IDS = "SELECT id FROM instances INDEXED BY borne WHERE world = ?1 AND live"
_PLACE = """SELECT place, instr(body, '"merged_into":') OR instr(body, '"displaced":') FROM instances
            WHERE world = ?1 AND id = ?2"""


class Standing(NamedTuple):
    """Which event an `Entry` is, and how far it has got with a tabletop."""

    id: str
    seq: int
    epoch: str | None
    offered: bool
    acked: bool
    real_hp: dict[str, int]


class Entry(Model):
    """One event of the journal, and what has become of it."""

    resolution: Resolution
    at: Annotated[float, Field(ge=0, le=1e11)]
    event: dict[str, Any]
    turn: Turn | None = None
    pending: bool = False
    offered: bool = False
    acked: bool = False
    undone: bool = False
    real_hp: dict[str, int] = Field(default_factory=dict)

    @property
    def standing(self) -> Standing:
        told = self.resolution
        return Standing(told.id, told.seq, told.epoch, self.offered, self.acked, self.real_hp)


Part = Entry | Case | Instance


class LiveState(Model):
    format: Literal[1]
    entries: list[Entry]
    instances: list[Instance]
    cases: list[Case]

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        """It has been in other hands, and the rules take these things for granted."""
        seqs = [entry.resolution.seq for entry in self.entries]
        ids = {entry.resolution.id for entry in self.entries}
        last = max(seqs, default=0)
        questions = [question.id for case in self.cases for question in case.questions.values()]
        checks = {
            "seq": seqs == sorted(set(seqs)) and all(0 < seq < _LARGEST_SEQ for seq in seqs),
            "id": len(ids) == len(seqs),
            "turn": all(entry.turn.started in seqs for entry in self.entries if entry.turn),
            "doses": all(i.doses and all(dose.since <= last for dose in i.doses) for i in self.instances),
            "merged_into": _merges_end(self.instances),
            "cases": all(case.id in ids for case in self.cases),
            "questions": len(questions) == len(set(questions)),
        }
        if broken := [name for name, holds in checks.items() if not holds]:
            raise ValueError(", ".join(broken))
        return self


def _merges_end(instances: list[Instance]) -> bool:
    """Whether following `merged_into` always comes to an end."""
    merged = {instance.id: instance.merged_into for instance in instances if instance.merged_into}
    while ends := [older for older, newer in merged.items() if newer not in merged]:
        for older in ends:
            del merged[older]
    return not merged


class LiveStore(WorldStore):
    """Takes a world's live state out of the journal, and puts one in."""

    def parts(self) -> Iterator[Part]:
        """The entries, the cases and then the instances, oldest first. Each is read when it is asked for."""
        askers = dict.fromkeys(self.asked_by(question.id) or "" for question in self.questions())
        events = {*self._recent_events(), *self._turns_in_progress(), *askers}
        wanted = [instance_id for (instance_id,) in self._sql(_LIVE_IDS)]
        for seq in sorted({seq for event in events for (seq,) in self._sql(_WITH_ITS_ANSWERS, event)}):
            entry = self._entry(seq)
            wanted += (e.instance for e in entry.resolution.effects if isinstance(e, ConditionEffect))
            yield entry
        for case in filter(None, map(self.case, askers)):
            wanted += (case.removed or "", *case.progress.inflicted.values())
            wanted += (each for ids in case.progress.instances.values() for each in ids)
            yield case
        yield from filter(None, map(self.instance, self._with_their_links(wanted)))

    def _recent_events(self) -> Iterator[str]:
        for record in (*self.latest(RECENT_EVENTS), *self.unapplied()):
            resolution = record.resolution
            yield resolution.origin
            if resolution.undoes:
                yield resolution.undoes

    def _turns_in_progress(self) -> Iterator[str]:
        last = self.last_seq()
        for order in self.turn_orders(last - _FIGHT_ABANDONED_AFTER, last):
            turns = self.latest_turns(order, _TURNS_OF_A_FIGHT)
            latest = self.record(turns[-1]) if turns else None
            if latest and latest.resolution.method == "turn":
                yield from turns

    def _entry(self, seq: int) -> Entry:
        ((body, at, event, turn, pending, offered, acked, undone, real_hp),) = self._sql(_ENTRY, seq)
        return Entry(
            resolution=self.journal.load(Resolution, body),
            at=at,
            event=json.loads(event),
            turn=self.journal.load(Turn, turn) if turn else None,
            pending=bool(pending),
            offered=bool(offered),
            acked=bool(acked),
            undone=bool(undone),
            real_hp=json.loads(real_hp),
        )

    def _with_their_links(self, wanted: list[str]) -> list[str]:
        """Those instances, and the ones that an undo may look for through them. Oldest first."""
        places: dict[str, int] = {}
        while wanted:
            instance_id = wanted.pop()
            for place, has_links in [] if instance_id in places else self._sql(_PLACE, instance_id):
                places[instance_id] = place
                if has_links and (instance := self.instance(instance_id)):
                    wanted += (instance.merged_into or "", *instance.displaced)
        return sorted(places, key=places.__getitem__)

    def ends_with(self, last: Standing) -> bool:
        """Whether that is this journal's latest event too, so that nothing was played elsewhere."""
        ours = [record.resolution for record in self.latest(1)]
        return [(r.id, r.seq, r.epoch) for r in ours] == [(last.id, last.seq, last.epoch)]

    def note_standing(self, standing: Standing) -> None:
        """Offers may have been applied elsewhere even where nothing was played."""
        record = self.record(standing.id)
        if record and standing.acked and not record.acked:
            with self.journal.transaction():
                self.mark_applied(standing.id, standing.real_hp)
        elif record and standing.offered and not record.offered:
            self.mark_offered_between(standing.seq - 1, standing.seq)

    def fill(self, entries: list[Entry], instances: list[Instance]) -> None:
        """The world must be empty."""
        for entry in entries:
            self._insert(entry)
        self._save_instances(Changes(instances={instance.id: instance for instance in instances}))

    def save_open_case(self, case: Case) -> None:
        """Saves it with its questions, which must not be in the journal yet."""
        asking = Resolution.model_construct(answered=None, withdrawn=[], questions=[*case.questions.values()])
        self._save_case(case, asking)

    def _insert(self, entry: Entry) -> None:
        resolution, turn = entry.resolution, entry.turn
        self._change(
            """INSERT INTO resolutions (world, seq, id, parent, at, event, body, turn, turn_order,
                                        pending, offered, acked, undone, real_hp)
               VALUES (?1, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
            *(resolution.seq, resolution.id, resolution.parent, entry.at),
            *(json.dumps(entry.event), resolution.model_dump_json()),
            *((turn.model_dump_json(), turn.order) if turn else (None, None)),
            *(entry.pending, entry.offered, entry.acked, entry.undone, json.dumps(entry.real_hp)),
        )
