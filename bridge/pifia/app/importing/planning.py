"""An import into a GM's pack: how the files are read, and the parts that saving it would change."""

import json
import pickle
from base64 import b64decode
from collections import defaultdict
from hashlib import sha256

from pifia.app.importing.accepting import MOST_ROWS, chosen, new_parts
from pifia.app.importing.placing import Placed, place
from pifia.importing import read_tables, unused_id
from pifia.importing.pack.finishing import Finished
from pifia.importing.proposing import needs_of, offers_for, views_of
from pifia_schemas.errors import ConflictError, InvalidError
from pifia_schemas.imports import FoundTable, ImportQuery, ImportResult, trigger_name
from pifia_schemas.lang import Lang, Message, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.parts import triggers_of, with_parts
from pifia_schemas.parts import Part
from pifia_schemas.text.parts import listed
from pifia_schemas.text.views import table_view


def preview(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> ImportResult:
    return _plan(query, pack, removed, lang)[0]


def to_save(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[bytes, bytes]:
    """The result and the parts. A small upload can hold a great many rows, so they come pickled."""
    result, parts = _plan(query, pack, removed, lang)
    if query.version not in (None, result.version):
        raise ConflictError("carrying.preview_outdated")
    if not parts:
        raise InvalidError("carrying.all_left_out")
    return pickle.dumps(result), pickle.dumps(parts)


def _plan(query: ImportQuery, pack: Pack, removed: list[str], lang: Lang) -> tuple[ImportResult, list[Part]]:
    notices: list[Message] = []
    tables = _read(query, notices)
    placed, needs = place(tables, query, pack, removed, notices)

    def parts() -> list[Part]:
        return [*new_parts(needs), *(part for table in placed.values() for part in table.parts(pack))]

    version = sha256(
        json.dumps([pack.name.say(lang), *(p.model_dump() for p in parts())]).encode()
    ).hexdigest()[:16]
    after, handles = with_parts(pack, parts()), {table.table_id: handle for handle, table in placed.items()}
    proposed_for = list(handles) if query.accepted or not query.save else []
    offers = [each for each in offers_for(after, proposed_for, lang, MOST_ROWS, handles) if not each.in_place]
    if sum(len(after.tables[table_id].rows) for table_id in proposed_for) > MOST_ROWS:
        notices.append(Message("carrying.proposals_cut", limit=MOST_ROWS))
    result = ImportResult(
        tables={table_id: table_view(after, table_id, lang) for table_id in handles},
        notices=[notice.say(lang) for notice in notices],
        found=[_found(handle, t, placed.get(handle), pack, after, lang) for handle, t in tables.items()],
        proposals=[] if query.save else views_of(after, offers, lang),
        version=version,
    )
    if not query.save or query.version not in (None, version):
        return result, []
    accepted, rows = (
        set(query.accepted),
        {table.table_id: table.document["rows"] for table in placed.values()},
    )
    for offer in chosen(offers, accepted):
        rows[offer.table_id][offer.key] |= offer.mechanics_with(accepted)
    return result, [*new_parts(needs_of(offers, accepted)), *parts()]


def _read(query: ImportQuery, notices: list[Message]) -> dict[str, Finished]:
    """The tables in the files, by a handle that depends on nothing else."""
    try:
        files = [(upload.name, b64decode(upload.base64, validate=True)) for upload in query.files]
    except ValueError:
        raise InvalidError("invalid.other", field="files") from None
    tables: dict[str, Finished] = {}
    for table in read_tables(files, notices, query.split_columns):
        tables[unused_id(table.name, tables)] = table
    return tables


def _found(
    handle: str, read: Finished, placed: Placed | None, before: Pack, after: Pack, lang: Lang
) -> FoundTable:
    if placed is None:
        return FoundTable(handle=handle, name=read.name)
    table, triggers = after.tables[placed.table_id], triggers_of(after, placed.table_id)
    displaced: defaultdict[str, list[Message]] = defaultdict(list)
    for trigger, old in before.triggers.items():
        if trigger in triggers and old not in after.candidates(trigger):
            displaced[old].append(trigger_name(trigger))
    notes = [
        say(lang, "carrying.takes_over", table=before.tables[old].name, attack=listed(attacks))
        for old, attacks in displaced.items()
    ]
    words = [row.text for row in table.rows.values()]
    copies = (other for other in before.tables.values() if [row.text for row in other.rows.values()] == words)
    if not placed.rewords and (copy := next(copies, None)):
        notes.append(say(lang, "carrying.already_there", table=copy.name))
    return FoundTable.model_validate(
        {
            "handle": handle,
            "name": table.name.say(lang),
            "table": placed.table_id,
            "on": triggers,
            "who": table.who,
            "guarded": table.is_guarded,
            "rewords": placed.rewords,
            "own_work": placed.own_work and placed.own_work.say(lang),
            "notes": notes,
        }
    )
