"""A row, a table or a condition, played by the real rules on dummies, in a world that lasts for one call."""

import random
from contextlib import closing

from pifia.rules import board
from pifia.rules.odds.needs import STANDS_IN_FOR, condition_needs, table_needs
from pifia.rules.tracker.applying import apply
from pifia.rules.tracker.model import Tracker
from pifia.store import Journal
from pifia.world import Worlds, dice
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import InvalidError, NotFoundError, suggestion
from pifia_schemas.events import ActEvent, AnswerEvent, AnyEvent, PassTimeEvent, RollEvent, TurnEvent
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.summary import roll_names
from pifia_schemas.tracker import Cell, Fighter
from pifia_schemas.trying import Dummy, DummyView, Move, Needs, Subject, Trial, TrialQuery

# They stand in a line, so the board finds each bystander without asking.
_LINE = ("nearest_ally", "attacker", "target", "behind_target")
# The attacker has the turn when it strikes, so a round comes back to it last.
_ROUND = ("target", "behind_target", "nearest_ally", "attacker")


def needs_of(pack: Pack, subject: Subject, lang: Lang) -> Needs:
    if subject.table:
        return table_needs(pack, subject.table, lang)
    if subject.condition not in pack.conditions:
        name = subject.condition or ""
        hint = suggestion(name, pack.conditions)
        raise NotFoundError("pack.no_condition", field="condition", name=name, hint=hint)
    return condition_needs(pack, subject.condition, lang)


def try_out(pack: Pack, query: TrialQuery, lang: Lang) -> Trial:
    with closing(Journal.in_memory()) as journal:
        scene = _Scene(Worlds(journal, pack, dice(query.seed)), query, lang)
        scene.begin()
        for move in query.moves:
            scene.make(move)
        return scene.trial()


class _Scene:
    """It keeps its dummies as a physical table does, and also states whether their hands are full."""

    def __init__(self, worlds: Worlds, query: TrialQuery, lang: Lang) -> None:
        self._pack, self._world, self._query, self._lang = worlds.pack, worlds["dummies"], query, lang
        self._stated = {"attacker": query.attacker, "target": query.target}
        for bystander in needs_of(self._pack, query, lang).bystanders:
            self._stated[bystander] = self._stated[STANDS_IN_FOR[bystander]]
        fighters = [_fighter(role, dummy, lang) for role, dummy in self._stated.items()]
        self._tracker = Tracker(id="dummies", name="dummies", fighters=fighters)
        self._shown: list[Resolution] = []
        self._round = 1

    def begin(self) -> None:
        query = self._query
        self._play(TurnEvent, active=["attacker"], round=self._round)
        self._shown.clear()
        for role, dummy in (("attacker", query.attacker), ("target", query.target)):
            for condition in dummy.conditions:
                self._play(ActEvent, action="inflict", token=role, condition=condition)
        if query.table:
            attack = {"attacker": "attacker", "target": "target", "weapon": query.weapon}
            self._play(
                RollEvent, table=query.table, row=self._total(query.table), natural=query.natural, **attack
            )
        else:
            terms = {"turns": query.turns, "value": query.value}
            self._play(ActEvent, action="inflict", token="target", condition=query.condition, **terms)

    def _total(self, table_id: str) -> int | None:
        """Any of the row's own, since its steps may read `@total` and other rows may share only some."""
        key, ranges = self._query.key, self._pack.table(table_id).ranges
        if key is None:
            return None
        if key not in ranges:
            raise NotFoundError("pack.no_row", field="key", row=key)
        return random.Random(f"total {self._query.seed}").choice(ranges[key])

    def make(self, move: Move) -> None:
        if move.do == "answer":
            if move.question is None:
                raise InvalidError("invalid.missing", field="question")
            self._play(AnswerEvent, question=move.question, value=move.value, skip=move.value is None)
        elif move.do == "wait":
            self._play(PassTimeEvent, seconds=min(self._timers(), default=0))
        else:
            self._round += 1
            for role in _ROUND:
                if role in self._stated and not self._tracker.find(role, "moves").dead:
                    self._play(TurnEvent, active=[role], round=self._round)

    def _play(self, kind: type[AnyEvent], **fields: object) -> None:
        store = self._world.store
        tokens = [
            token.model_copy(update={"hands_full": self._stated[token.id].hands_full})
            for token in self._tracker.snapshot()
        ]
        event = kind.model_validate({"event_id": f"event-{store.last_seq()}", "tokens": tokens, **fields})
        resolution = self._world.play(None, event, self._lang)
        self._tracker = apply(self._tracker, store, resolution)
        self._shown.append(resolution)

    def _timers(self) -> list[int]:
        """The game time that is left on each condition that counts it."""
        doses = (dose for instance in self._world.store.conditions() for dose in instance.doses)
        return [dose.seconds for dose in doses if dose.seconds and not dose.is_over]

    def trial(self) -> Trial:
        return Trial(
            resolutions=self._shown,
            questions=self._world.store.questions(),
            dummies=[self._view(fighter) for fighter in self._tracker.fighters],
            rolls=roll_names(self._pack, self._lang),
            can_wait=bool(self._timers()),
        )

    def _view(self, fighter: Fighter) -> DummyView:
        return DummyView(
            id=fighter.id,
            name=fighter.name,
            hp=fighter.hp,
            hp_at_first=self._stated[fighter.id].hp,
            dead=fighter.dead,
            state=board.token_state(self._world.store.conditions(fighter.id), self._lang),
            lost=[loss.text for loss in fighter.lost],
        )


def _fighter(role: str, dummy: Dummy, lang: Lang) -> Fighter:
    return Fighter(
        id=role,
        name=say(lang, f"reference.dummy_{role}"),
        side="party" if role in ("attacker", "nearest_ally") else "foes",
        hp=dummy.hp,
        max_hp=dummy.max_hp,
        attributes=dummy.attributes,
        tags=dummy.tags,
        cell=Cell(column=_LINE.index(role), row=0),
    )
