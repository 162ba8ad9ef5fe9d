"""What an undo owes a token: the hit points, and the life, that it would have had without the event.

That is not always what the event took. Damage stops at 0 and healing at the maximum, so a later hit may have
taken less than it would have. So the token's history is played again, with the event and without it.
"""

from collections.abc import Collection
from dataclasses import dataclass

from pifia.rules.draft import Draft
from pifia.rules.pace import paced
from pifia.rules.state import Record, State
from pifia_schemas.effects import DeathEffect, EffectRef, HpEffect, ReviveEffect

# How far back to look for the blow that had already killed a token that is hit at 0 HP, in events.
# It is nearly always recent, so the search widens only until it finds the token alive.
_LOOK_BACK = (30, 250, 2_000)


@dataclass(frozen=True)
class _Entry:
    """What one Resolution did to the token."""

    record: Record
    hp: HpEffect | None
    real: int
    """The change that really happened."""
    death: EffectRef | None
    revives: ReviveEffect | None

    @classmethod
    def of(cls, record: Record, token: str) -> "_Entry":
        own = record.effects_on(token)
        hp = next((effect for _, effect in own if isinstance(effect, HpEffect)), None)
        deaths = [
            EffectRef(resolution=record.resolution.id, index=i) for i, e in own if isinstance(e, DeathEffect)
        ]
        revives = next((effect for _, effect in own if isinstance(effect, ReviveEffect)), None)
        real = record.real_hp.get(token, hp.delta if hp else 0)
        return cls(record, hp, real, deaths[0] if deaths else None, revives)

    @property
    def before(self) -> int | None:
        return self.hp.before if self.hp else None

    @property
    def finds_it_alive(self) -> bool:
        """Or brings it back, so that no earlier killing blow counts any more."""
        return self.revives is not None or (self.before or 0) > 0

    @property
    def _excess(self) -> int:
        """What more it would have healed with more room, unless the tabletop had its say."""
        return (self.hp.excess or 0) if self.hp and self.real == self.hp.delta else 0

    def played_from(self, hp: int) -> int:
        """Where it would have left a token that had these hit points."""
        assert self.hp
        assert self.hp.before is not None
        if self.real > 0:
            healed = hp + self.real + self._excess
            return healed if self.hp.max_hp is None else max(hp, min(healed, self.hp.max_hp))
        emptied = self.hp.before + self.real <= 0
        if self.death and emptied:
            return min(hp, 0)
        # If it stopped at 0, it would have gone on for its whole amount. Otherwise the tabletop had its say.
        damage = max(self.hp.amount, -self.real) if emptied else -self.real
        return hp - min(damage, max(hp, 0))


class HpHistory:
    def __init__(self, draft: Draft, token: str, parts: list[Record]) -> None:
        """`parts` are those of the event that took effect. At a tabletop, only what reaches it counts."""
        self._pause, at_a_tabletop = draft.pause, draft.changes.deliver
        self._own = {part.resolution.id for part in parts}
        own = [_Entry.of(part, token) for part in parts]
        first = parts[0].resolution
        hit_when_down = any(entry.death and (entry.before or 0) <= 0 for entry in own)
        for look_back in _LOOK_BACK if hit_when_down else (0,):
            records = _since(draft.state, token, first.seq - look_back)
            self._entries = [
                _Entry.of(record, token)
                for record in paced(records, self._pause)
                if not at_a_tabletop or _reaches_the_tabletop(record, undoing=first.origin)
            ]
            if any(it.finds_it_alive and it.record.resolution.seq < first.seq for it in self._entries):
                break
        self._undone_at = {r.resolution.undoes: r.resolution.seq for r in records if r.resolution.undoes}

    def owed(self) -> int:
        undone = {entry.record.resolution.id for entry in self._entries if entry.record.undone}
        return self._surplus(undone | self._own) - self._surplus(undone)

    def _surplus(self, without: Collection[str]) -> int:
        """How many more hit points the token would have than it has, had those Resolutions never been."""
        surplus = 0
        for entry in paced(self._entries, self._pause):
            resolution, before = entry.record.resolution, entry.before
            if resolution.id in without or resolution.method == "undo":
                surplus -= entry.real
            elif before is not None:
                surplus = entry.played_from(before + surplus) - (before + entry.real)
            elif entry.death:
                surplus = 0
        return surplus

    def deaths_to_reverse(self) -> list[EffectRef]:
        """None if another killing blow stands. With ours come those undone while it stood, oldest first.

        A client knows from the oldest one's receipt that the token was alive before all of them.
        """
        since_alive: list[_Entry] = []
        for entry in self._entries:
            passed_ours = any(earlier.record.resolution.id in self._own for earlier in since_alive)
            if not passed_ours and entry.finds_it_alive:
                since_alive = []
            if entry.death:
                since_alive.append(entry)
        if any(
            not entry.record.undone and entry.record.resolution.id not in self._own for entry in since_alive
        ):
            return []
        last_ours = max(i for i, entry in enumerate(since_alive) if entry.record.resolution.id in self._own)
        deaths = [*self._held_over(since_alive[0]), *since_alive[: last_ours + 1]]
        return [entry.death for entry in deaths if entry.death]

    def _held_over(self, first: _Entry) -> list[_Entry]:
        """Earlier killing blows that were undone after it had landed, and so brought nobody back.

        Its snapshot showed the token alive even so, as when both were rolled before either was applied.
        """
        revived = [ref for entry in self._entries if entry.revives for ref in entry.revives.reverses or []]
        held, landed = list[_Entry](), first.record.resolution.seq
        for entry in reversed(self._entries):
            seq, undone_at = (
                entry.record.resolution.seq,
                self._undone_at.get(entry.record.resolution.origin, 0),
            )
            if entry.death and entry.death not in revived and seq < landed < undone_at:
                held.insert(0, entry)
                landed = seq
        return held


def _reaches_the_tabletop(record: Record, undoing: str) -> bool:
    return record.offered or record.acked or (record.pending and record.resolution.origin != undoing)


def _since(state: State, token: str, start: int) -> list[Record]:
    """Back to any earlier event that was undone after `start`, as it still bore on what came between."""
    while True:
        records = state.hp_history(token, start)
        undoes = filter(None, (record.resolution.undoes for record in records))
        undone = map(state.record, undoes)
        earliest = min((record.resolution.seq for record in undone if record), default=start)
        if earliest >= start:
            return records
        start = earliest
