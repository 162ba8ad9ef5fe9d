"""Questions about a world and its board. They change nothing."""

from pifia.app.application import Caller
from pifia.app.offloading import Listing
from pifia.rules import board
from pifia.rules.instances import Instance
from pifia.rules.running.rolls import totals_by_name
from pifia.rules.state import find
from pifia_schemas.errors import ConflictError
from pifia_schemas.lang import Lang
from pifia_schemas.protocol import (
    Aim,
    AimQuery,
    Bearer,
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


def state(caller: Caller, query: StateQuery) -> TokenState:
    return board.token_state(caller.world.store.conditions(query.token), caller.lang)


def history(caller: Caller, query: HistoryQuery) -> History | Listing:
    store = caller.world.store
    if query.before is None:
        start, last = query.after, min(store.last_seq(), query.after + query.limit)
    else:
        last = min(store.last_seq(), query.before - 1)
        start = max(query.after, last - query.limit)
    if last - start <= _SHORT_HISTORY:
        records = store.history(start, max(0, last - start))
        return History(resolutions=[record.resolution for record in records])
    pages = (
        [record.resolution for record in store.history(after, min(_PAGE, last - after))]
        for after in range(start, last, _PAGE)
    )
    return Listing(History, "resolutions", pages)


def scene(caller: Caller, query: SceneQuery) -> Scene:
    store = caller.world.store
    borne: dict[str, list[Instance]] = {}
    for instance in store.conditions():
        borne.setdefault(instance.token, []).append(instance)
    turn = store.turn(query.order)
    return Scene(
        seq=store.last_seq(),
        turn=store.history(turn.started - 1, 1)[0].resolution.id if turn.started else None,
        active=turn.active,
        bearers=[_bearer(instances, caller.lang) for instances in borne.values()],
        turns=store.latest_turns(query.order, query.turns),
    )


def _bearer(instances: list[Instance], lang: Lang) -> Bearer:
    causes = dict.fromkeys(dose.cause for instance in instances for dose in instance.doses if dose.cause)
    newest, state = instances[-1], board.token_state(instances, lang)
    return Bearer(token=newest.token, name=newest.token_name, causes=list(causes), **dict(state))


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
