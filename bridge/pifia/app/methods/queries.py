"""Questions about a world and its board. They change nothing."""

from pifia.app.application import Caller
from pifia.app.offloading import Gradual, Listing, Steps, gradually, one_by_one
from pifia.app.tallying import tally
from pifia.rules import board
from pifia.rules.running.rolls import totals_by_name
from pifia.rules.state import find
from pifia_schemas.base import Model
from pifia_schemas.errors import ConflictError
from pifia_schemas.protocol import (
    Aim,
    AimQuery,
    History,
    HistoryQuery,
    Movement,
    MovementQuery,
    RecordQuery,
    RollRecord,
    Scene,
    SceneQuery,
    StateQuery,
    Support,
    SupportQuery,
    TokenState,
)

_SHORT_HISTORY = 100
_PAGE = 10


def state(caller: Caller, query: StateQuery) -> Model | Gradual:
    conditions = caller.world.store.conditions_as_of_now([query.token])

    def tallied() -> Steps[TokenState]:
        tallies = yield from tally(conditions, caller.lang)
        return tallies[query.token].state()

    return gradually(tallied())


def history(caller: Caller, query: HistoryQuery) -> Model | Gradual | Listing:
    store = caller.world.store
    seqs = store.seqs(query.after, query.before, query.limit)
    if len(seqs) > _SHORT_HISTORY:
        pages = (store.stretch(seqs[start : start + _PAGE]) for start in range(0, len(seqs), _PAGE))
        return Listing(History, "resolutions", (record.resolution for page in pages for record in page))
    records = store.stretch(seqs)

    def listed() -> Steps[History]:
        return History(resolutions=(yield from one_by_one(record.resolution for record in records)))

    return gradually(listed())


def scene(caller: Caller, query: SceneQuery) -> Model | Gradual:
    store = caller.world.store
    turn, conditions = store.turn(query.order), store.conditions_as_of_now()
    bare = Scene(
        seq=store.last_seq(),
        turn=store.id_at(turn.started) if turn.started else None,
        active=turn.active,
        bearers=[],
        turns=store.latest_turns(query.order, query.turns),
    )

    def with_bearers() -> Steps[Scene]:
        tallies = yield from tally(conditions, caller.lang)
        bearers = yield from one_by_one(borne.bearer(token) for token, borne in tallies.items())
        return bare.model_copy(update={"bearers": bearers})

    return gradually(with_bearers())


def record(caller: Caller, query: RecordQuery) -> RollRecord:
    store = caller.world.store
    root = find(store, query.resolution)
    if root.resolution.method != "roll":
        raise ConflictError("errors.not_a_roll", field="resolution")
    sent = store.event(query.resolution)
    parts = [root, *store.answers(query.resolution)]
    return RollRecord.model_validate(
        {name: sent.get(name) for name in ("attacker", "target", "weapon", "visibility", "context", "row")}
        | {
            "table": parts[-1].resolution.table,
            "natural": sent.get("attack_roll", sent).get("natural"),
            "rolls": totals_by_name(roll for part in parts for roll in part.resolution.rolls),
        }
    )


def movement(caller: Caller, query: MovementQuery) -> Movement:
    return board.movement(caller.pack, query)


def aim(caller: Caller, query: AimQuery) -> Aim:
    return board.aim(caller.pack, query)


def support(caller: Caller, query: SupportQuery) -> Support:
    return board.support(caller.pack, caller.world.store, query)
