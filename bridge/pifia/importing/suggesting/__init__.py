"""From a row's words, in English or Spanish, to the steps that they ask for.

    text ── words ──→ sentences ── terms, grammar/ ──→ phrases with a meaning ── clauses ──→ clauses
         ── scopes, subjects, findings ──→ who suffers what, and on what terms
         ── voices, tidying ──→ which creature each is ── steps, definitions ──→ proposals

`lexicon/` has each language's words, and `names` adds the pack's own. A wrong step is worse than none, so
each stage drops what it can't be sure of, and those words are reported as unread.
"""

from pifia.importing.suggesting.proposals import (
    Kind,
    Proposal,
    RowWords,
    Span,
    Suggestion,
    TableWords,
    accepted,
    needed,
)
from pifia.importing.suggesting.suggester import Suggester

__all__ = [
    "Kind",
    "Proposal",
    "RowWords",
    "Span",
    "Suggester",
    "Suggestion",
    "TableWords",
    "accepted",
    "needed",
]
