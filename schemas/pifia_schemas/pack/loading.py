"""From TOML files to a checked Pack."""

import os
import re
import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from pifia_schemas.base import MEGABYTE
from pifia_schemas.errors import Place, suggestion
from pifia_schemas.lang import Message
from pifia_schemas.pack.mistakes import PackError, explain
from pifia_schemas.pack.model import FORMAT, Pack
from pifia_schemas.pack.pruning import Pruned
from pifia_schemas.pack.references import mistakes
from pifia_schemas.pack.sources import read_text, stamp

BUILT_IN = Path(__file__).parent.parent / "packs"
DEFAULT = "classic"
MAX_BYTES = 40 * MEGABYTE
MAX_DEPTH = 20
END_KEYS, GUARD_KEYS = {"end", "width"}, {"if", "all", "unless"}
REMOVED = "removed"
"""The key that takes a part out of play, and leaves what the file says of it for when it comes back."""
NAMED_SECTIONS = ("tables", "conditions", "actions", "lists", "questions")

Document = dict[str, Any]


def built_in() -> list[str]:
    return sorted(file.stem for file in BUILT_IN.glob("*.toml"))


def locate(source: str | Path, folder: Path = Path()) -> Path:
    """A built-in pack's name, or a file's path from `folder`."""
    return BUILT_IN / f"{source}.toml" if source in built_in() else folder / source


def load_pack(source: str | Path | None = None) -> Pack:
    return Layers(locate(source or DEFAULT)).load()


class Layers:
    """A pack's file and those that it extends."""

    def __init__(self, file: Path) -> None:
        self.file = file
        self.stamps: dict[Path, object] = {}
        """Every file that the last load looked for and that can change, as it was then, even if it failed."""
        self.inherited: Document = {}
        """What the files below this one add up to."""
        self.inherited_pack: Pack | None = None
        """The same, as a pack."""

    def load(self, text: str | None = None) -> Pack:
        """`text` stands in for the file's content, to try it before it is saved."""
        self.stamps, self.inherited, self.inherited_pack = {}, {}, None
        return self._layer(self.file, text)[1]

    def changed(self) -> bool:
        return any(stamp(file) != then for file, then in self.stamps.items())

    def _layer(self, file: Path, text: str | None = None) -> tuple[Document, Pack]:
        if text is None and file.parent == BUILT_IN and file != self.file:
            return _built_in_layer(file)
        self.stamps[file] = stamp(file)
        document = parse_toml(read_text(file, MAX_BYTES) if text is None else text, file)
        if type(version := document.get("format")) is int and version > FORMAT:
            raise PackError(file, [(("format",), Message("pack.newer_format"))])
        if "extends" in document:
            self.inherited, pack = self._layer(self._parent(file, document.pop("extends")))
            if document.get("keep_tables") is False:
                self.inherited, pack = self.inherited | {"tables": {}}, pack.excerpt()
            self.inherited_pack = pack
            if not document:
                return self.inherited, pack
            document = merge(_less_what_is_redefined(self.inherited, document), document)
            if isinstance(document.get("keep_tables"), bool):
                del document["keep_tables"]
        _drop_removed(document)
        # Each layer must be a whole pack, so a mistake is always blamed on the file that made it.
        return document, check(document, file)

    def _parent(self, file: Path, extends: object) -> Path:
        if not isinstance(extends, str) or "\0" in extends:
            problem = Message("invalid.string_type")
        elif not os.path.isfile(parent := locate(extends, file.parent)):
            self.stamps[parent] = stamp(parent)
            problem = Message("pack.no_parent", name=extends, hint=suggestion(extends, built_in()))
        elif os.path.realpath(parent) in map(os.path.realpath, self.stamps) or len(self.stamps) > MAX_DEPTH:
            problem = Message("pack.extends_loop")
        else:
            return parent
        raise PackError(file, [(("extends",), problem)])


@cache
def _built_in_layer(file: Path) -> tuple[Document, Pack]:
    """A built-in pack doesn't change, and checking it again would be most of the time that a reload takes."""
    return Layers(file)._layer(file)


def parse_toml(text: str, file: Path) -> Document:
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        at = re.search(r"\(at line (\d+), column \d+\)", str(error))
        lines = text.split("\n")
        line = int(at[1]) if at else len(text.rstrip().split("\n"))
        twice = re.search("twice|overwrite|Duplicate|redefine|immutable", str(error))
        problem = Message("pack.said_twice" if twice else "pack.not_toml", text=lines[line - 1].strip()[:80])
        raise PackError(file, [(("line", line), problem)]) from None


def _less_what_is_redefined(base: Document, changes: Document) -> Document:
    """A few things are replaced whole, because merging them would give what neither pack meant."""
    base = dict(base)
    for section in ("conditions", "actions"):
        # A built-in pack may gain a `bleeding` after a GM has written their own, and theirs must not change.
        named = {name for name, own in _sections(changes, section).items() if "name" in own}
        old = _sections(base, section)
        base[section] = {
            name: rule for name, rule in old.items() if not (name in named and rule.get("redefinable"))
        }
    if changes.get("conditions") is False:  # Nor can they have known to remove the action that ends it.
        base["actions"] = {
            n: action for n, action in base["actions"].items() if not action.get("redefinable")
        }
    settings = base["settings"] = dict(base.get("settings", {}))
    for outcome, own in _sections(changes, "settings").items():
        # A guard takes the place of an inherited end of the dice, and an end that of an inherited guard.
        if outcome in ("critical", "fumble") and outcome in settings:
            for given, dropped in ((GUARD_KEYS, END_KEYS), (END_KEYS, GUARD_KEYS)):
                if given & own.keys():
                    settings[outcome] = {k: v for k, v in settings[outcome].items() if k not in dropped}
    return base


def is_removable_part(path: Sequence[str]) -> bool:
    """Whether it takes the key `removed`: a row, or one of the tables, the conditions and so on."""
    return path[0] in NAMED_SECTIONS if len(path) == 2 else len(path) == 4 and path[2] == "rows"


def _drop_removed(document: Document) -> None:
    holders = [(document, section) for section in NAMED_SECTIONS]
    holders += [(table, "rows") for table in _sections(document, "tables").values()]
    for holder, section in holders:
        for name, part in _sections(holder, section).items():
            if part.get(REMOVED) is True:
                del holder[section][name]


def _sections(document: Document, key: str) -> dict[str, Document]:
    section = document.get(key)
    return {k: v for k, v in section.items() if isinstance(v, dict)} if isinstance(section, dict) else {}


def merge(base: Document, changes: Document) -> Document:
    """Sections merge key by key, `false` removes a key, and any other value replaces the old."""
    merged = dict(base)
    for key, value in changes.items():
        old = base.get(key)
        if value is False and key in base and _is_removable(key, old):
            del merged[key]
        elif isinstance(old, dict) and isinstance(value, dict):
            merged[key] = merge(old, value)
        else:
            merged[key] = value
    return merged


def _is_removable(key: str, old: object) -> bool:
    """Where `false` is itself a value that the key takes, it means that."""
    return isinstance(old, dict) or not (isinstance(old, bool) or key == "stacks")


def check(document: Document, file: Path | str) -> Pack:
    try:
        pack = Pack.model_validate(document)
    except ValidationError as error:
        found = [explain(details) for details in error.errors()]
        raise PackError(file, found + _wrong_names(document, [place for place, _ in found])) from None
    if found := list(mistakes(pack)):
        raise PackError(file, found)
    return pack


def _wrong_names(document: Document, malformed: list[Place]) -> list[tuple[Place, Message]]:
    """Names can only be checked in a well-formed pack, so this checks the pack less its malformed parts.

    That way a GM hears of both kinds of mistake at once.
    """
    try:
        pruned = Pruned(document, malformed)
        pack = Pack.model_validate(pruned.document)
    except (ValidationError, RecursionError):
        return []  # What is left is no pack either, so the names must wait until these are mended.
    return [(pruned.original_place(place), message) for place, message in mistakes(pack)]
