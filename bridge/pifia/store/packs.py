"""The pack in play: which file it is, noticing when it is saved, and saving the console's changes to it."""

import os
from pathlib import Path

from pifia.store import files
from pifia_schemas.errors import PifiaError
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import MAX_BYTES, Document, Layers, built_in


class PackFile:
    """Built-in packs are never written to: the GM's changes to one go in a file that extends it."""

    def __init__(self, choice: str, own_packs: Path) -> None:
        self.file = own_packs / f"{choice}.toml" if choice in built_in() else Path(choice)
        self.problem: PifiaError | None = None
        self._blank = f'extends = "{choice}"\n' if choice in built_in() else None
        self._layers = Layers(self.file)
        self.pack = self._load()

    @property
    def removed_tables(self) -> list[str]:
        """The tables that it would inherit, had it not removed them."""
        return [name for name in self._layers.inherited.get("tables", {}) if name not in self.pack.tables]

    def refresh(self) -> bool:
        """Loads it again if any of its files has changed. A broken one leaves the last good pack in play."""
        if not self._layers.changed():
            return False
        try:
            self.pack, self.problem = self._load(), None
        except PifiaError as error:
            self.problem = error
        return True

    def edit(self, changes: Document) -> None:
        """Saves changes, laid out as in a pack, as `edited` takes them. Nothing invalid is written."""
        from pifia.store.pack_writing import edited

        layers = Layers(self.file)
        old = self._blank if self._is_blank() else files.read_text(self.file, MAX_BYTES)
        layers.load(old)
        new = edited(old or "", changes, layers.inherited)
        layers.load(new)
        if not self._is_blank():
            files.write(self.file.with_name(f"{self.file.name}.bak"), files.read_bytes(self.file, MAX_BYTES))
        files.write(Path(os.path.realpath(self.file)), new)

    def _is_blank(self) -> bool:
        return self._blank is not None and not files.exists(self.file)

    def _load(self) -> Pack:
        return self._layers.load(self._blank if self._is_blank() else None)
