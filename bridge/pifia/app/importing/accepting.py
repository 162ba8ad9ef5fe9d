"""Proposals for a pack's rows, and the parts that accepting some of them would save."""

from collections.abc import Collection, Sequence

from pifia.importing.proposing import Offer, all_ids, needs_of, offers_for, views_of
from pifia_schemas.errors import ConflictError
from pifia_schemas.imports import Acceptance, Proposals
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.parts import read_part
from pifia_schemas.parts import ABSENT, Part

MOST_ROWS = 1000
"""The console offers proposals for so many rows at a time. The command takes any number."""


def open_proposals(pack: Pack, table_id: str, lang: Lang) -> Proposals:
    offers = offers_for(pack, [table_id], lang, MOST_ROWS)
    return Proposals(rows=views_of(pack, [o for o in offers if len(o.in_place) < len(o.proposals)], lang))


def parts_to_accept(pack: Pack, wanted: Acceptance, lang: Lang) -> list[Part]:
    """Each has its version, so nothing that is saved meanwhile is written over."""
    offers, ids = offers_for(pack, [wanted.table], lang, MOST_ROWS), set(wanted.accepted)
    parts = new_parts(needs_of(offers, ids))
    for offer in chosen(offers, ids):
        row = read_part(pack, ["tables", offer.table_id, "rows", offer.key])
        parts.append(row.model_copy(update={"value": row.value | offer.mechanics_with(ids)}))
    return parts


def chosen(offers: Sequence[Offer], ids: Collection[str]) -> list[Offer]:
    """The rows that these proposals change. It refuses if any of them is no longer on offer."""
    if not all_ids(offers).issuperset(ids):
        raise ConflictError("carrying.proposal_gone")
    return [o for o in offers if any(its_id in ids and its_id not in o.in_place for its_id in o.proposals)]


def new_parts(piece: Document) -> list[Part]:
    """Each definition in a piece of a pack, as a part that must not be there yet."""
    return [
        Part(path=[section, its_id], value=definition, version=ABSENT)
        for section, definitions in piece.items()
        for its_id, definition in definitions.items()
    ]
