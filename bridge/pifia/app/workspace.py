"""A data folder in use: the GM's settings, and the file of the pack in play."""

from pathlib import Path

from pifia.app.editing.edits import Edits
from pifia.store import DataFolder, opened_packs
from pifia.store.settings import Settings
from pifia_schemas.errors import NotFoundError, suggestion
from pifia_schemas.pack.loading import built_in


class Workspace:
    def __init__(self, folder: DataFolder, fixed_pack: str | None) -> None:
        self.folder = folder
        self.fixed_pack = fixed_pack
        """The pack that `--pack` named, which overrules the one in the settings."""
        self.settings = folder.settings()
        self.pack_file = folder.pack_file(fixed_pack)
        self._edits: dict[Path, Edits] = {}

    @property
    def edits(self) -> Edits:
        """Those of the pack in play. Each pack keeps its own while another is in play."""
        return self._edits.setdefault(self.pack_file.file, Edits())

    def check_choice(self, choice: str, field: str) -> None:
        """A client may choose a built-in pack or an opened one, and never a path."""
        known = [*built_in(), *opened_packs.choices(self.folder.own_packs)]
        if choice not in known:
            raise NotFoundError("pack.no_parent", field=field, name=choice, hint=suggestion(choice, known))

    def forget_edits(self) -> None:
        self._edits.clear()

    def save(self, settings: Settings) -> None:
        settings.save(self.folder.settings_file)
        self.settings = settings
