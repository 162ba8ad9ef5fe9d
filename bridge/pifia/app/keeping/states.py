"""A world's live state on its way to a tabletop, and on its way back."""

from collections.abc import Iterable, Iterator
from contextlib import closing
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError
from pydantic_core import to_json

from pifia.app.keeping import hiding
from pifia.app.keeping.parcels import content_within, unwrap, wrap
from pifia.app.offloading import Steps
from pifia.rules.case import Case
from pifia.rules.instances import Instance
from pifia.store import Journal, replacing
from pifia.store.live import Entry, LiveState, LiveStore, Standing
from pifia_schemas.errors import ConflictError, InvalidError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack

_SMALL_BYTES = 200_000
_TRIES = 10
_CASE = TypeAdapter(Case)


class Unpacked(NamedTuple):
    standings: list[Standing]
    rows: replacing.Rows


def take_out(store: LiveStore) -> str:
    return _parcel(_written_parts(store))


def take_out_between_events(store: LiveStore) -> Steps[str]:
    """It starts again whenever its world changes meanwhile, so what it returns is of one moment.

    If play never lets up for long enough, it ends by holding play up once.
    """
    for _ in range(_TRIES):
        revision, written = store.revision, []
        for part in _written_parts(store):
            written.append(part)
            yield
            if store.revision != revision:
                break
        else:
            return _parcel(written)
    return take_out(store)


def _written_parts(store: LiveStore) -> Iterator[tuple[str, bytes]]:
    """Each as the journal writes it, with the name of its list in a `LiveState`."""
    for part in hiding.without_hidden_text(store.parts()):
        match part:
            case Entry():
                yield "entries", to_json(part)
            case Case():
                yield "cases", _CASE.dump_json(part, exclude_defaults=True)
            case Instance():
                yield "instances", part.model_dump_json(exclude_defaults=True).encode()


def _parcel(written: Iterable[tuple[str, bytes]]) -> str:
    lists: dict[str, list[bytes]] = {"entries": [], "instances": [], "cases": []}
    for name, part in written:
        lists[name].append(part)
    fields = (b'"%b":[%b]' % (name.encode(), b",".join(parts)) for name, parts in lists.items())
    return wrap(b'{"format":1,%b}' % b",".join(fields), "keeping.state_too_large")


def read(parcel: str) -> LiveState:
    try:
        return LiveState.model_validate_json(unwrap(parcel, "state"))
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",) and first["type"] == "literal_error":
            raise InvalidError("keeping.too_new", field="state") from None
        place = ".".join(map(str, first["loc"])) or str(first.get("ctx", {}).get("error", "JSON"))
        raise InvalidError("keeping.damaged", field="state", place=place[:80]) from None


def is_small(parcel: str) -> bool:
    """Whether it can be unpacked between two rolls. An open question may need all of the pack's words."""
    content = content_within(parcel, _SMALL_BYTES)
    return content is not None and b'"cases":[]' in content


def unpack(parcel: str, pack: Pack, lang: Lang) -> Unpacked:
    """Checks all of it, and builds its world in a scratch journal. It can run in a worker."""
    state = read(parcel)
    with closing(Journal.in_memory()) as scratch:
        world = LiveStore(scratch, "scratch")
        world.fill(hiding.reworded_entries(state, pack, lang), state.instances)
        for case in hiding.reworded_cases(state, world, pack, lang):
            world.save_open_case(case)
        return Unpacked([entry.standing for entry in state.entries], replacing.rows_of(world))


def put_back(store: LiveStore, state: Unpacked, seq: int) -> Steps[None]:
    """`seq` was the world's latest when this was asked. A state with no events replaces nothing."""
    if not state.standings:
        return
    if store.ends_with(state.standings[-1]):
        for standing in state.standings:
            store.note_standing(standing)
            yield
        return
    key = yield from replacing.write_unseen(store.journal, state.rows)
    # Other clients have had their turns meanwhile, and must not see what they did vanish.
    refuse_physical_table(store)
    if store.last_seq() != seq:
        raise ConflictError("keeping.played_meanwhile")
    yield from replacing.switch_to(store, key)


def refuse_physical_table(store: LiveStore) -> None:
    if store.has_tracker():
        raise ConflictError("keeping.physical_table")
