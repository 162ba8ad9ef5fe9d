"""An imported table's twin in another pack."""

from pifia.importing.notation.words import folded
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.triggers import meaning_of
from pifia_exporters.rolling import rolling
from pifia_schemas.lang import LANGS
from pifia_schemas.pack import Pack
from pifia_schemas.pack.tables import Table


def find_twins(tables: list[Finished], model: Pack) -> dict[int, str]:
    """The id of each table's twin in `model`, by the table's index. Twins have the same dice.

    They are paired by id or title where that leaves one choice. The rest are paired in order, if as many
    are left on each side and their titles don't say otherwise.
    """
    twins: dict[int, str] = {}
    for index, table in enumerate(tables):
        twin = _named_twin(table, model)
        if twin and twin not in twins.values() and _same_dice(table, model.tables[twin]):
            twins[index] = twin
    unpaired = [index for index in range(len(tables)) if index not in twins]
    free = [table_id for table_id in model.tables if table_id not in twins.values()]
    if len(unpaired) == len(free):
        for index, twin in zip(unpaired, free, strict=True):
            meant = _meant_by_title(tables[index], model)
            if _same_dice(tables[index], model.tables[twin]) and (not meant or twin in meant):
                twins[index] = twin
    return twins


def _same_dice(table: Finished, twin: Table) -> bool:
    """A table may be headed with its twin's dice alone, or with all that an export of the twin would roll."""
    return twin.roll == table.rolling["roll"] or rolling(twin).formula.text == table.dice.text


def _named_twin(table: Finished, model: Pack) -> str | None:
    if table.table_id in model.tables:
        return table.table_id
    title = folded(table.name)
    namesakes = [name for name, t in model.tables.items() if title in {folded(t.name.say(x)) for x in LANGS}]
    if len(namesakes) == 1:
        return namesakes[0]
    meant = _meant_by_title(table, model)
    return meant.pop() if len(meant) == 1 else None


def _meant_by_title(table: Finished, model: Pack) -> set[str | None]:
    """The tables that `model` rolls for the attacks in this title, and None for an attack that has none."""
    meaning = meaning_of(table)
    if meaning.doubtful and not meaning.triggers:  # It is for some other roll, such as a spell's.
        return {None}
    return {model.triggers.get(trigger) for trigger in meaning.triggers}
