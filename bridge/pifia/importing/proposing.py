"""Proposals for the rows of a pack's table, as the command and the console offer and accept them."""

import json
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from hashlib import sha256
from itertools import islice

from pifia.importing.pack.games import has_own_words
from pifia.importing.suggesting import Kind, Proposal, RowWords, Suggester, TableWords, accepted, needed
from pifia_exporters.carrying import mechanics_of
from pifia_schemas.imports import ProposalView, RowProposals
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document, merge
from pifia_schemas.pack.parts import triggers_of
from pifia_schemas.pack.tables import Row
from pifia_schemas.pack.values import range_text
from pifia_schemas.text.views import mechanics


@dataclass(frozen=True)
class Offer:
    """What is proposed for one row. An id changes with the row's words and with the proposal's steps."""

    table_id: str
    key: str
    words: RowWords
    proposals: dict[str, Proposal]
    unread: list[str]
    in_place: list[str]
    """The ids of those that the row has already."""

    def mechanics_with(self, ids: Collection[str]) -> Document:
        """The row's `steps` and `see`, with these proposals as well. They keep their playing order."""
        wanted = [each for its_id, each in self.proposals.items() if its_id in ids or its_id in self.in_place]
        return accepted({}, wanted)


def offers_for(
    pack: Pack,
    table_ids: Iterable[str],
    lang: Lang,
    most_rows: int | None = None,
    handles: Mapping[str, str] | None = None,
) -> list[Offer]:
    """For each row in a GM's own words that has no steps, or only those of proposals accepted earlier.

    The id of a table that is being imported follows its name. With its handle, its proposals keep theirs.
    """
    suggester, offers = Suggester(pack), []
    for table_id in table_ids:
        table, known_as = pack.table(table_id), handles[table_id] if handles else table_id
        own = ((key, row) for key, row in table.rows.items() if has_own_words(table_id, row))
        words = {
            key: RowWords(row.text.say(lang), row.name.say(lang) if row.name else "")
            for key, row in islice(own, most_rows)
        }
        if most_rows is not None:
            most_rows -= len(words)
        found = suggester.suggest(TableWords(table_id, words, _kind(pack, table_id), table.who))
        for key, suggestion in found.items():
            proposals = {
                _id([known_as, key, words[key], place, each.steps, each.see]): each
                for place, each in enumerate(suggestion.proposals)
            }
            in_place = _in_place(table.rows[key], proposals)
            if in_place is not None:
                unread = [span.of(words[key]) for span in suggestion.unread]
                offers.append(Offer(table_id, key, words[key], proposals, unread, in_place))
    return offers


def _kind(pack: Pack, table_id: str) -> Kind | None:
    """A table that has lost its triggers to another is still written for them."""
    triggers = triggers_of(pack, table_id) or pack.tables[table_id].on
    kinds: tuple[Kind, ...] = ("critical", "fumble")
    return next((kind for kind in kinds if triggers and all(each.endswith(kind) for each in triggers)), None)


def _id(content: object) -> str:
    return sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()[:12]


def _in_place(row: Row, proposals: dict[str, Proposal]) -> list[str] | None:
    """The proposals that make up the row's mechanics, or None if it has any of its own."""
    own = mechanics_of(row)
    if not own:
        return []
    found: dict[str, Proposal] = {}
    for its_id, proposal in proposals.items():
        tried = _as_row([*found.values(), proposal])
        if tried.steps == row.steps[: len(tried.steps)] and tried.see in (None, row.see):
            found[its_id] = proposal
    return list(found) if mechanics_of(_as_row(list(found.values()))) == own else None


def _as_row(proposals: Sequence[Proposal]) -> Row:
    return Row.model_validate(accepted({"text": ""}, proposals))


def needs_of(offers: Iterable[Offer], ids: Collection[str]) -> Document:
    """What the pack must gain for these proposals, such as a condition for a penalty."""
    return needed(each for offer in offers for its_id, each in offer.proposals.items() if its_id in ids)


def all_ids(offers: Iterable[Offer]) -> set[str]:
    return {its_id for offer in offers for its_id in offer.proposals}


def views_of(pack: Pack, offers: Sequence[Offer], lang: Lang) -> list[RowProposals]:
    """The offers in words."""
    rules = pack.excerpt().model_dump(exclude_defaults=True)
    with_needs = Pack.model_validate(merge(rules, needs_of(offers, all_ids(offers))))
    pack = with_needs.model_copy(update={"tables": pack.tables})
    return [_view(pack, offer, lang) for offer in offers]


def _view(pack: Pack, offer: Offer, lang: Lang) -> RowProposals:
    table = pack.tables[offer.table_id]
    proposals = [
        ProposalView(
            id=its_id,
            mechanics=mechanics(pack, table, _as_row([proposal]), lang),
            words=[span.of(offer.words) for span in proposal.spans],
            accepted=its_id in offer.in_place,
        )
        for its_id, proposal in offer.proposals.items()
    ]
    return RowProposals(
        table=offer.table_id,
        key=offer.key,
        range=range_text(table.ranges[offer.key]),
        text=table.rows[offer.key].say(lang),
        proposals=proposals,
        unread=offer.unread,
    )
