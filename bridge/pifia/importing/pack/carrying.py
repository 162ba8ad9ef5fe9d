"""Fitting the mechanics that tables carry as data into the game that they join.

Nothing of the game's is changed. What a table needs is the game's own if that does the same, and otherwise
comes along under an id that is free.
"""

import re
from collections.abc import Collection, Iterator
from itertools import count

from pifia.importing.drafts import Carried
from pifia.importing.pack.finishing import Finished
from pifia.importing.pack.vetting import (
    drop_mistakes,
    well_formed_needs,
)
from pifia_exporters.carrying import Name, as_document, labels_named, reached, renamed
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.tables import TRIGGERS, Table

_ONLY_LOOKS = {"name", "note", "icon", "marker", "terse", "redefinable", "on"}
_LONGEST_STEM = 70
_ANY_TABLE = Table.model_validate({"name": "", "roll": "1d2", "rows": {"1": {"text": ""}}})


def fit(
    tables: dict[str, Finished],
    documents: dict[str, Document],
    game: Pack,
    notices: list[Message],
    taken: Collection[str],
) -> tuple[dict[str, Document], Document]:
    """The documents, naming things as the game will, and the piece of a pack that they bring with them."""
    carrying = {
        table_id: table.carried
        for table_id, table in tables.items()
        if table_id not in game.tables and (table.carried.needs or table.carried.use or _has_mechanics(table))
    }
    if not carrying:
        return documents, {}
    # The others only have to be there, for a step to roll on.
    others = {name: _ANY_TABLE for name in tables if name not in carrying and name not in game.tables}
    fitting = _Fitting(game.model_copy(update={"tables": game.tables | others}), taken, notices)
    new_ids = {table.table_id: table_id for table_id, table in tables.items() if table.table_id}
    for table_id, carried in carrying.items():
        exported_as = tables[table_id].table_id
        itself = {exported_as: table_id} if exported_as else {}
        fitting.add(table_id, documents[table_id], carried, new_ids | itself)
    fitted, needs = fitting.finish()
    return documents | fitted, needs


def _has_mechanics(table: Finished) -> bool:
    return any(row.mechanics for _, row in table.rows)


class _Fitting:
    """Gathers what the tables of one import need. `taken` are the ids that no table of theirs may have."""

    def __init__(self, game: Pack, taken: Collection[str], notices: list[Message]) -> None:
        self._game = game
        self._taken = {("tables", name) for name in (*taken, *TRIGGERS)}
        self._notices = notices
        self._tables: dict[str, Document] = {}
        self._brought: dict[Name, Document] = {}
        self._actions: dict[Name, Document] = {}
        """Those that were brought, by the name that they came with. Several tables may bring one."""
        self._labels: Document = {}

    def add(self, table_id: str, table: Document, carried: Carried, new_ids: dict[str, str]) -> None:
        """`new_ids` has the ids of the import's tables, by those that they were exported with."""

        def refuse(name: str, problem: Message) -> None:
            self._notices.append(Message("carrying.definition_refused", name=name, problem=problem))

        given = well_formed_needs(carried.needs, refuse)
        self._labels = {name[1]: text for name, text in given.items() if name[0] == "labels"} | self._labels
        ids = {("tables", old): new for old, new in new_ids.items()}
        own = {rule.status: name for name, rule in reversed(self._game.conditions.items())}
        ids |= {("conditions", status): own[status] for status in carried.only_named if status in own}
        wanted = {name: definition for name, definition in given.items() if name not in ids}
        needed = reached([table], wanted.get)
        new = self._bring(needed, ids)
        self._bring_actions(wanted, new, ids)
        self._tables[table_id] = renamed(table, lambda name: ids.get(name, name[1]))

    def _bring_actions(self, wanted: dict[Name, Document], new: list[Name], ids: dict[Name, str]) -> None:
        """A condition that is new to the game comes with the action that ends it."""
        for name, action in wanted.items():
            ended = [its_id for its_id in action.get("one_of", ()) if ("conditions", its_id) in new]
            if ended and name in self._actions:
                self._actions[name]["one_of"] += [ids["conditions", its_id] for its_id in ended]
            elif ended:
                only_these = action | {"one_of": ended}
                self._bring({name: only_these} | reached([only_these], wanted.get), ids)
                self._actions[name] = self._brought.get(("actions", ids[name]), {"one_of": []})

    def finish(self) -> tuple[dict[str, Document], Document]:
        """The tables, and the piece of a pack that must be added with them. Together they are valid."""
        drop_mistakes(self._game, self._tables, self._brought, self._notices)
        kept = reached(self._tables.values(), self._brought.get)
        for name, action in self._brought.items():
            if any(("conditions", its_id) in kept for its_id in action.get("one_of", ())):
                kept |= {name: action} | reached([action], self._brought.get)
        needs: Document = {}
        for (section, its_id), definition in kept.items():
            needs.setdefault(section, {})[its_id] = definition
        named = labels_named([self._tables, needs]) - self._game.labels.keys()
        labels = {name: text for name, text in self._labels.items() if name in named}
        return self._tables, needs | ({"labels": labels} if labels else {})

    def _bring(self, needed: dict[Name, Document], ids: dict[Name, str]) -> list[Name]:
        """Adds each one's id to `ids`, and returns those that nothing here could stand for."""
        options = {name: _ids_for(name[1]) for name in needed if name not in ids}
        ids |= {name: next(its_ids) for name, its_ids in options.items()}

        def fitted(name: Name) -> Document:
            definition: Document = renamed(needed[name], lambda other: ids.get(other, other[1]))
            return definition

        def clashes(name: Name) -> bool:
            place = (name[0], ids[name])
            if ids[name] != name[1] and any(o != name and (o[0], ids[o]) == place for o in options):
                return True
            present = self._definition(place)
            return place in self._taken if present is None else _rules(present) != _rules(fitted(name))

        # A new id for one changes whatever names it, which may then differ from the game's too.
        while clashing := [name for name in options if clashes(name)]:
            for name in clashing:
                ids[name] = next(options[name])
                while clashes(name):
                    ids[name] = next(options[name])
        new = [name for name in options if self._definition((name[0], ids[name])) is None]
        for section, old in new:
            self._brought[section, ids[section, old]] = fitted((section, old))
            if section == "conditions" and old in self._game.conditions:
                own = self._game.conditions[old].name
                self._notices.append(Message("carrying.differs", name=own, id=ids[section, old]))
        return new

    def _definition(self, name: Name) -> Document | None:
        own = getattr(self._game, name[0]).get(name[1])
        return as_document(own) if own else self._brought.get(name)


def _ids_for(its_id: str) -> Iterator[str]:
    yield its_id
    stem = re.sub(r"-[0-9]+$", "", its_id)[:_LONGEST_STEM]
    yield from (f"{stem}-{number}" for number in count(2))


def _rules(definition: Document) -> Document:
    """What it does, whatever it is called and however it is shown."""
    return {key: value for key, value in definition.items() if key not in _ONLY_LOOKS}
