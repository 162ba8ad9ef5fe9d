"""The pack in play: which file it is, reading it, and noticing when it is saved."""

import os
import re
import tomllib
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

from pifia.store import files, opened_packs
from pifia_schemas.errors import PifiaError
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import MAX_DEPTH, Layers, built_in, locate

SMALL_BYTES = 30_000
SMALL_PIECES = 1000
"""Keys, and terms of formulas. Reading takes its time over these, and a tight file has 3,500 in 30 kB."""

_EXTENDS = re.compile(r"""^[ \t]*["']?extends["']?[ \t]*=.*""", re.MULTILINE)


@dataclass(frozen=True)
class Reading:
    """What came of reading a pack: the pack, or else the problem. `stamps` are its files as they were."""

    outcome: Pack | PifiaError
    stamps: dict[Path, object]
    inherited: Pack | None = None
    """What the files that it extends add up to."""

    @cached_property
    def watched(self) -> list[tuple[str, object]]:
        """The stamps, by names that are quick to look up before every request."""
        return [(str(file), then) for file, then in self.stamps.items()]


@dataclass(frozen=True)
class PackSource:
    """Where a pack is. `blank` stands in for the GM's file of changes, until they first make one."""

    file: Path
    blank: str | None

    @staticmethod
    def of(choice: str, own_packs: Path) -> "PackSource":
        """Built-in packs are never written to: the GM's changes to one go in a file that extends it."""
        if choice in built_in():
            return PackSource(own_packs / f"{choice}.toml", f'extends = "{choice}"\n')
        if name := opened_packs.name_of(choice):
            original = f"{opened_packs.FOLDER}/{name}.toml"
            return PackSource(own_packs / f"{opened_packs.FOLDER} {name}.toml", f'extends = "{original}"\n')
        return PackSource(Path(choice), None)

    def read(self) -> Reading:
        layers, stamp = Layers(self.file), files.stamp(self.file)
        try:
            outcome: Pack | PifiaError = _warmed(layers.load(None if stamp else self.blank))
        except PifiaError as problem:
            outcome = problem
        except MemoryError:
            outcome = PifiaError("errors.worker_memory")
        except Exception as fault:  # Whatever a file holds, the last good pack must stay in play.
            outcome = PifiaError("errors.internal", detail=repr(fault))
        # The earlier stamp, so that a file that appears in between counts as a change.
        return Reading(outcome, layers.stamps | {self.file: stamp}, layers.inherited_pack)

    def is_small(self) -> bool:
        """Looks down the files that it extends too, without loading any."""
        texts, file = "", self.file
        if self.blank and not files.exists(file):
            file = _parent_named_in(self.blank, file) or file
        for _ in range(MAX_DEPTH):
            stamp = files.stamp(file)
            if stamp is None:
                break
            if stamp[1] > SMALL_BYTES or not os.path.isfile(file):
                return False
            try:
                text = files.read_text(file, SMALL_BYTES)
            except PifiaError:  # Reading the pack will say what is wrong.
                break
            texts += text
            if (parent := _parent_named_in(text, file)) is None:
                break
            file = parent
        return is_quick_to_read(texts.encode())


class PackFile:
    """A broken file leaves the last good pack in play, and says why in `problem`."""

    def __init__(self, choice: str, own_packs: Path, reading: Reading | None = None) -> None:
        self.source = PackSource.of(choice, own_packs)
        self.file, self.blank = self.source.file, self.source.blank
        self.problem: PifiaError | None = None
        self._last = reading or self.source.read()
        if isinstance(self._last.outcome, PifiaError):
            raise self._last.outcome
        self.pack = self._last.outcome
        self.inherited = self._last.inherited

    @property
    def removed_tables(self) -> list[str]:
        """The tables that it would inherit, had it not removed them."""
        inherited = self.inherited.tables if self.inherited else {}
        return [name for name in inherited if name not in self.pack.tables]

    def changed(self) -> bool:
        return any(files.stamp(file) != then for file, then in self._last.watched)

    def stamps_now(self) -> dict[Path, object]:
        return {file: files.stamp(file) for file in self._last.stamps}

    def refresh(self) -> bool:
        """Reads it again if any of its files has changed."""
        changed = self.changed()
        if changed:
            self.adopt(self.source.read())
        return changed

    def adopt(self, reading: Reading) -> None:
        self._last = reading
        if isinstance(reading.outcome, PifiaError):
            self.problem = reading.outcome
        else:
            self.pack, self.problem, self.inherited = reading.outcome, None, reading.inherited


def is_quick_to_read(toml: bytes) -> bool:
    """Whether it can be read between two rolls. Each sign that may start a piece counts as one.

    Dice count as three, since each new formula is checked as well as read.
    """
    if len(toml) > SMALL_BYTES:
        return False
    return sum(map(toml.count, b"=+-*/(")) + 3 * len(re.findall(rb"\dd\d", toml)) <= SMALL_PIECES


def _parent_named_in(text: str, file: Path) -> Path | None:
    """The GM's file that it extends, if any."""
    line = _EXTENDS.search(text)
    with suppress(PifiaError, ValueError, RecursionError):  # Reading the pack will say what is wrong.
        parent = tomllib.loads(line[0])["extends"] if line else None
        if isinstance(parent, str) and "\0" not in parent and parent not in built_in():
            return locate(parent, file.parent)
    return None


def _warmed(pack: Pack) -> Pack:
    """Works out what its tables would otherwise work out during their first roll."""
    for table in pack.tables.values():
        for name in _cached_properties(type(table)):
            getattr(table, name)
    return pack


@cache
def _cached_properties(kind: type) -> list[str]:
    members = {name: member for base in reversed(kind.__mro__) for name, member in vars(base).items()}
    return [name for name, member in members.items() if isinstance(member, cached_property)]
