"""Which of a file's numbered things are tables to roll on."""

from pifia.importing.drafts import Draft, Source


def only_rolled(drafts: list[Draft], source: Source) -> list[Draft]:
    """If some tables say that they are rolled on, skips the others: a list of prices has numbers too."""
    if not any(draft.rolled for draft in drafts):
        return drafts
    for draft in drafts:
        if not draft.rolled:
            source.note("not_rolled", draft.line, table=draft.name)
    return [draft for draft in drafts if draft.rolled]
