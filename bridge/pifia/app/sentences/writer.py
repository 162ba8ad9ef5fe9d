"""What is gathered while a draft is turned back into a pack's values: its problems, and what it invents."""

from dataclasses import dataclass, field
from typing import Any, Literal, TypeVar

from pifia.app.sentences.scope import Scope, fresh_id
from pifia.importing.notation.words import folded
from pifia_schemas.errors import InvalidError, Place
from pifia_schemas.sentences import Problem

T = TypeVar("T")


@dataclass
class Writer:
    scope: Scope
    own_id: str
    invented_ids: list[str]
    """The id that each of the draft's inventions will have."""
    problems: list[Problem] = field(default_factory=list)
    used_inventions: list[int] = field(default_factory=list)
    labels: dict[str, str] = field(default_factory=dict)
    """Those of the new names."""
    new_types: list[str] = field(default_factory=list)

    def note(self, place: Place, kind: Literal["missing", "mistake", "warning", "remark"], text: str) -> None:
        problem = Problem(place=".".join(map(str, place)), kind=kind, text=text)
        if problem not in self.problems:
            self.problems.append(problem)

    @property
    def can_save(self) -> bool:
        return not any(problem.kind in ("missing", "mistake") for problem in self.problems)

    def invention(self, index: object) -> str:
        if index == "itself":  # A new part may name itself, as a fire does that can be put out.
            return self.own_id
        if not isinstance(index, int) or index not in range(len(self.invented_ids)):
            raise UnreadableDraftError
        if index not in self.used_inventions:
            self.used_inventions.append(index)
        return self.invented_ids[index]

    def named(self, vocabulary: str, words: str) -> str:
        """The id of what is called so, which is made up if there is none yet."""
        scope = self.scope
        labels = {name: scope.label(name) for name in scope.pack.labels}
        known = [*scope.vocabularies[vocabulary].items(), *labels.items(), *self.labels.items()]
        name = next((name for name, label in known if folded(label) == folded(words)), None)
        if name is None:
            name = fresh_id(words, {"hp", "max_hp", *self.invented_ids, *(name for name, _ in known)})
            self.labels[name] = words
        if vocabulary == "type" and name not in (*scope.vocabularies["type"], *self.new_types):
            self.new_types.append(name)
        return name


class UnreadableDraftError(InvalidError):
    """No form makes such a draft, but a browser may have kept one from another version of Pifia."""

    def __init__(self) -> None:
        super().__init__("sentences.unreadable_draft", field="draft")


def expect(draft: Any, kind: type[T]) -> T:
    if not isinstance(draft, kind):
        raise UnreadableDraftError
    return draft
