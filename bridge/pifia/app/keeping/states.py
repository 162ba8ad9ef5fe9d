"""A world's live state on its way to a tabletop, and on its way back."""

from pydantic import ValidationError
from pydantic_core import to_json

from pifia.app.keeping import hiding
from pifia.app.keeping.parcels import unwrap, wrap
from pifia.store.live import LiveState, LiveStore
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack


def take_out(store: LiveStore) -> str:
    state = hiding.without_hidden_text(store.take_out())
    # Each part is written as the journal writes it. An effect's `kind` is a default, and must not go.
    entries = state.model_dump(mode="json", include={"entries"})
    rest = state.model_dump(mode="json", exclude={"entries"}, exclude_defaults=True)
    return wrap(to_json(rest | entries), "keeping.state_too_large")


def read(parcel: str) -> LiveState:
    """Checks all of it before anything is changed."""
    try:
        return LiveState.model_validate_json(unwrap(parcel, "state"))
    except ValidationError as error:
        first = error.errors()[0]
        if first["loc"] == ("format",) and first["type"] == "literal_error":
            raise InvalidError("keeping.too_new", field="state") from None
        place = ".".join(map(str, first["loc"])) or str(first.get("ctx", {}).get("error", "JSON"))
        raise InvalidError("keeping.damaged", field="state", place=place[:80]) from None


def put_back(store: LiveStore, state: LiveState, pack: Pack, lang: Lang) -> None:
    """A state in which nothing has ever been played replaces nothing."""
    if not state.entries:
        return
    with store.journal.transaction():
        if store.ends_like(state):
            store.note_deliveries(state)
            return
        store.replace_with(hiding.reworded_entries(state, pack, lang), state.instances)
        for case in hiding.reworded_cases(state, store, pack, lang):
            store.save_open_case(case)
