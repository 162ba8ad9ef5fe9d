"""A sentence: its clauses, which the catalogue words, and the blanks in them that hold further sentences."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from string import Formatter
from typing import Any

from pifia.app.sentences.blanks import Flag, Slot, Ticks
from pifia.app.sentences.scope import Scope
from pifia.app.sentences.writer import UnreadableDraftError, Writer, expect
from pifia_schemas.base import Model
from pifia_schemas.errors import InvalidError, Place
from pifia_schemas.lang import catalogue
from pifia_schemas.sentences import Clause, Node, Sentence

Fields = dict[str, Any]


@dataclass(eq=False)
class Shape:
    """One way of saying something. The catalogue has its opening as `ID`, and its clauses as `ID-NAME`."""

    id: str
    slots: dict[str, Slot] = field(default_factory=dict)
    model: type[Model] | None = None
    """The model that it writes, if it writes one."""
    fixed: Fields = field(default_factory=dict)
    """What it has with no blank for it, such as a step's `do`."""
    start: Fields = field(default_factory=dict)
    """What its blanks hold when they are first shown, where that isn't their default."""
    defaults: Fields = field(default_factory=dict)
    """A blank that has none must be filled in."""
    always: Sequence[str] = ()
    """The clauses that are shown without being asked for."""
    hidden_by: dict[str, list[str]] = field(default_factory=dict)
    """For those of them that only say that some keys are absent: those keys."""
    shares: Sequence[str] = ()
    """The ids of whatever else's clauses it has too."""
    in_lines: bool = False
    """Whether each clause is a sentence of its own."""

    def fields_of(self, value: Any) -> Fields | None:
        """What each blank holds of a pack's value, or None if this is not the way to say it."""
        fits = isinstance(value, dict) and all(value.get(key) == held for key, held in self.fixed.items())
        return value if fits else None

    def value_of(self, fields: Fields) -> Any:
        return self.fixed | fields

    @cached_property
    def clauses(self) -> dict[str, list[str]]:
        """Each clause's entry in the catalogue, and the keys of its blanks."""
        entries = catalogue("sentences")
        own = [name for owner in (self.id, *self.shares) for name in entries if name.startswith(f"{owner}-")]
        names = [self.id, *(name for name in own if "-in-" not in name)]
        return {
            name: [key for _, key, _, _ in Formatter().parse(entries[name]["en"]) if key] for name in names
        }

    def is_optional(self, clause: str) -> bool:
        return clause != self.id and clause.partition("-")[2] not in self.always

    def read(self, fields: Fields, scope: Scope) -> Node:
        node: Node = {"as": self.id}
        for clause, keys in self.clauses.items():
            if not self.is_optional(clause) or any(key in fields for key in keys):
                node |= self._filled(keys, fields, scope)
        return node

    def write(self, node: Node, writer: Writer, place: Place) -> Any:
        fields = {}
        for clause, keys in self.clauses.items():
            for key in keys:
                if key not in node and self.is_optional(clause):
                    continue
                slot = self.slots[key]
                # A clause that was asked for and left empty is an oversight. An empty list just says nothing.
                is_asked_for = self.is_optional(clause) and not isinstance(slot, Listed | Ticks)
                is_needed = key not in self.defaults or is_asked_for
                value = written(slot, node.get(key), writer, (*place, key), is_needed)
                if value is not None and (key not in self.defaults or value != self.defaults[key]):
                    fields[key] = value
        return self.value_of(fields) if writer.can_save else {}

    def offer(self, scope: Scope) -> Sentence:
        clauses = [self._clause(name, keys, scope) for name, keys in self.clauses.items()]
        if not self.in_lines:
            clauses[1:] = sorted(clauses[1:], key=lambda clause: clause.own_line)
        shown = [key for name, keys in self.clauses.items() if not self.is_optional(name) for key in keys]
        start = {"as": self.id} | self._filled(shown, self.start, scope)
        return Sentence(title=clauses[0].title, clauses=clauses, start=start)

    def reachable(self, found: dict[str, "Shape"]) -> dict[str, "Shape"]:
        """Adds itself to `found`, and every shape that can be within it."""
        if self.id not in found:
            found[self.id] = self
            for slot in self.slots.values():
                for shape in _shapes_in(slot):
                    shape.reachable(found)
        return found

    def _filled(self, keys: list[str], fields: Fields, scope: Scope) -> Fields:
        return {key: self.slots[key].read(fields.get(key, self.defaults.get(key)), scope) for key in keys}

    def _clause(self, name: str, keys: list[str], scope: Scope) -> Clause:
        # Every other piece between the marks is the key of a blank.
        pieces = scope.say(name, **{key: f"\0{key}\0" for key in keys}).split("\0")
        flags = {key: True for key in keys if isinstance(self.slots[key], Flag)}
        dots = {key: "" if key in flags else "…" for key in keys}
        return Clause(
            title=scope.say(f"title-{name}", name, **dots).strip(" ,.:"),
            pieces=[
                self.slots[piece].offer(scope, self.id, piece) if index % 2 else piece
                for index, piece in enumerate(pieces)
                if piece
            ],
            own_line=name != self.id
            and (self.in_lines or any(isinstance(self.slots[key], Lines) for key in keys)),
            start=self._filled(keys, flags | self.start, scope) if self.is_optional(name) else None,
            hidden_by=self.hidden_by.get(name.partition("-")[2], []),
        )


@dataclass
class Nested(Slot):
    """A sentence within another. A value is said by the first of the `shapes` that can say it."""

    shapes: list[Shape]
    kind = "sentence"

    def read(self, value: Any, scope: Scope) -> Node | None:
        if value is None or value is False:
            return self.shapes[0].offer(scope).start if len(self.shapes) == 1 else None
        said = ((shape, shape.fields_of(value)) for shape in self.shapes)
        return next(shape.read(fields, scope) for shape, fields in said if fields is not None)

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        if draft is None:
            return None
        for shape in self.shapes:
            if shape.id == expect(draft, dict).get("as"):
                return shape.write(draft, writer, place)
        raise UnreadableDraftError

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        return {"sentences": [each.id for each in self.shapes]}


@dataclass
class Listed(Slot):
    """Any number of one kind of blank, with the word `joiner` between them."""

    item: Slot
    joiner: str = "and"
    kind = "list"

    def read(self, value: Any, scope: Scope) -> list[Any]:
        return [self.item.read(each, scope) for each in value or []]

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        items = enumerate(expect(draft, list))
        return [written(self.item, each, writer, (*place, index), True) for index, each in items]

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        return {
            "item": self.item.offer(scope, shape, key),
            "label": scope.say(f"add-{shape}-{key}", f"add-{key}"),
            "joiner": scope.say(f"joiner-{self.joiner}"),
            "start": self.item.read(None, scope),
        }


class Lines(Listed):
    kind = "lines"


class Pairs(Listed):
    """A pack's table of names and amounts, as a list of sentences that each have a `name` and a `by`."""

    def read(self, value: Any, scope: Scope) -> list[Any]:
        return super().read([{"name": name, "by": by} for name, by in (value or {}).items()], scope)

    def write(self, draft: Any, writer: Writer, place: Place) -> Fields:
        pairs: Fields = {}
        for index, pair in enumerate(super().write(draft, writer, place)):
            if pair and pair["name"] in pairs:
                writer.note((*place, index, "name"), "mistake", writer.scope.say("named_twice"))
            elif pair:
                pairs[pair["name"]] = pair["by"]
        return pairs


def written(slot: Slot, draft: Any, writer: Writer, place: Place, is_needed: bool) -> Any:
    """What one blank says. Whatever is wrong with it is noted at its place."""
    try:
        value = slot.write(draft, writer, place)
    except UnreadableDraftError:
        raise
    except InvalidError as error:
        writer.note(place, "mistake", error.say(writer.scope.lang))
        return None
    if is_needed and value in (None, []):
        writer.note(place, "missing", writer.scope.say("missing"))
    return value


def _shapes_in(slot: Slot) -> Iterator[Shape]:
    if isinstance(slot, Listed):
        yield from _shapes_in(slot.item)
    elif isinstance(slot, Nested):
        yield from slot.shapes
