"""The pack in play: which file it is, and noticing when it is saved."""

from pathlib import Path

from pifia.store import files
from pifia_schemas.errors import PifiaError
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import Layers, built_in


class PackFile:
    """Built-in packs are never written to: the GM's changes to one go in a file that extends it."""

    def __init__(self, choice: str, own_packs: Path) -> None:
        self.file = own_packs / f"{choice}.toml" if choice in built_in() else Path(choice)
        self.problem: PifiaError | None = None
        self.blank = f'extends = "{choice}"\n' if choice in built_in() else None
        """What stands in for the file of a built-in pack, until the GM first changes it."""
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

    def _is_blank(self) -> bool:
        return self.blank is not None and not files.exists(self.file)

    def _load(self) -> Pack:
        return self._layers.load(self.blank if self._is_blank() else None)
