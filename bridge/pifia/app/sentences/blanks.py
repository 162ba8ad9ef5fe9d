"""The blanks that hold one value. Each reads a pack's value into a draft, and writes it back."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from pifia.app.sentences.scope import Scope
from pifia.app.sentences.writer import UnreadableDraftError, Writer, expect
from pifia.importing.notation.words import folded
from pifia_schemas.errors import InvalidError, Place
from pifia_schemas.lang import LANGS, catalogue, say
from pifia_schemas.pack.values import key_range, range_text
from pifia_schemas.sentences import Blank, Option

_TOKEN = "{token}"


class Slot:
    """A kind of blank. Unless it says otherwise, a draft holds its value just as a pack does."""

    kind: ClassVar[str]

    def read(self, value: Any, scope: Scope) -> Any:
        """A value of None gives the empty blank."""
        return value

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        """None for an empty blank. An `InvalidError` is shown at the blank."""
        return draft

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        """What its `Blank` has, besides what all have."""
        return {}

    def offer(self, scope: Scope, shape: str, key: str) -> Blank:
        unset = [name for name in (f"unset-{shape}-{key}", f"unset-{key}") if name in catalogue("sentences")]
        common = {
            "key": key,
            "kind": self.kind,
            "label": scope.say(f"label-{shape}-{key}", f"label-{key}"),
            "unset": scope.say(*unset, check=scope.pack.settings.check) if unset else None,
        }
        return Blank.model_validate(common | self.details(scope, shape, key))


@dataclass
class Typed(Slot):
    """Any short text. `suggestions` gives some, each with a word on it."""

    suggestions: Callable[[Scope], dict[str, str]] = lambda scope: {}
    kind = "text"

    def read(self, value: Any, scope: Scope) -> str:
        return "" if value is None else str(value)

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        text = expect(draft, str).strip()
        return self.parse(text) if text else None

    def parse(self, text: str) -> Any:
        return text

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        return {"options": options_of(self.suggestions(scope))}


class Number(Typed):
    kind = "number"

    def parse(self, text: str) -> int:
        if not re.fullmatch("[+-]?[0-9]{1,15}", folded(text)):
            raise InvalidError("invalid.int_type")
        return int(folded(text))


class Range(Typed):
    """A total, or a rising range of them."""

    def parse(self, text: str) -> str:
        return range_text(key_range(folded(text).replace(" ", "")), "-")


@dataclass
class Wording(Slot):
    """A text, with any translation. One that `names_token` may have the subject's name put into it."""

    is_long: bool = False
    may_be_empty: bool = False
    names_token: bool = False
    kind = "wording"

    def read(self, value: Any, scope: Scope) -> Any:
        return self._replaced(value or "", _TOKEN, scope.say("token"))

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        nothing = "" if self.may_be_empty else None
        for lang in LANGS:
            draft = self._replaced(draft, say(lang, "sentences.token"), _TOKEN)
        if isinstance(draft, str):
            return draft if draft.strip() else nothing
        texts = {lang: text for lang, text in expect(draft, dict).items() if expect(text, str).strip()}
        # Emptying the text that is in sight must not leave its translation to stand in for it.
        is_emptied = writer.scope.lang in draft and writer.scope.lang not in texts
        return nothing if is_emptied or not texts else texts

    def _replaced(self, wording: Any, old: str, new: str) -> Any:
        if not self.names_token:
            return wording
        if isinstance(wording, str):
            return wording.replace(old, new)
        return {lang: expect(text, str).replace(old, new) for lang, text in expect(wording, dict).items()}

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        inserts = {scope.say("token"): scope.say("insert_token")} if self.names_token else {}
        return {"kind": "paragraph" if self.is_long else "wording", "options": options_of(inserts)}


@dataclass
class Choice(Slot):
    values: Sequence[Any]
    kind = "choice"

    def write(self, draft: Any, writer: Writer, place: Place) -> Any:
        if draft is not None and draft not in self.values:
            raise UnreadableDraftError
        return draft

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        def label(value: Any) -> str:
            word = str(value).lower().rstrip(".") or "subject"  # A guard spells whom it tests as a prefix.
            return scope.say(f"option-{shape}-{key}-{word}", f"option-{key}-{word}", f"option-{word}")

        return {"options": [Option(value=value, label=label(value)) for value in self.values]}


class Subject(Choice):
    kind = "subject"


class Ticks(Choice):
    kind = "ticks"

    def read(self, value: Any, scope: Scope) -> list[Any]:
        return list(value or [])

    def write(self, draft: Any, writer: Writer, place: Place) -> list[Any]:
        return expect(draft, list)


class Flag(Slot):
    kind = "flag"


@dataclass
class Name(Slot):
    """Something of the pack's, or something new. Where names are defined, it `starts_new`."""

    vocabulary: str
    starts_new: bool = False
    kind = "name"

    def read(self, value: Any, scope: Scope) -> Any:
        return {"new": ""} if value is None and self.starts_new else value

    def write(self, draft: Any, writer: Writer, place: Place) -> str | None:
        if draft is None or isinstance(draft, str):
            return draft
        if "invented" in expect(draft, dict):
            return writer.invention(draft["invented"])
        words = expect(draft.get("new"), str).strip()
        if not words:
            writer.note(place, "missing", writer.scope.say("missing"))
            return None
        return writer.named(self.vocabulary, words)

    def details(self, scope: Scope, shape: str, key: str) -> dict[str, Any]:
        return {"vocabulary": self.vocabulary}


def options_of(labels: dict[str, str]) -> list[Option]:
    return [Option(value=value, label=label) for value, label in labels.items()]
