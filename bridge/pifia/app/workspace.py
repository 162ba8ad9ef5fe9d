"""A data folder in use: the GM's settings, and the file of the pack in play."""

from pifia.store import DataFolder
from pifia.store.settings import Settings


class Workspace:
    def __init__(self, folder: DataFolder, fixed_pack: str | None) -> None:
        self.folder = folder
        self.fixed_pack = fixed_pack
        """The pack that `--pack` named, which overrules the one in the settings."""
        self.settings = folder.settings()
        self.pack_file = folder.pack_file(fixed_pack)

    def save(self, settings: Settings) -> bool:
        """Returns whether that put another pack in play. If that pack is broken, nothing is saved."""
        switching = settings.pack != self.settings.pack and self.fixed_pack is None
        pack_file = self.folder.pack_file(settings.pack) if switching else self.pack_file
        settings.save(self.folder.settings_file)
        self.settings, self.pack_file = settings, pack_file
        return switching
