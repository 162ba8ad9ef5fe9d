"""The parameters and results of the methods that play itself doesn't need: set-up, editing and exports."""

from pifia_schemas import (
    backups,
    console,
    editing,
    feed,
    forms,
    imports,
    keeping,
    outline,
    sharing,
    tracker,
    trying,
)
from pifia_schemas.base import Model
from pifia_schemas.protocol import Empty

SERVICES: dict[str, tuple[type[Model], type[Model]]] = {
    "rolltables": (console.RollTablesQuery, console.RollTables),
    "worlds": (Empty, console.WorldList),
    "feed": (feed.FeedQuery, feed.FeedPage),
    "log": (feed.LogQuery, feed.LogPiece),
    "configure": (console.Configure, console.Configuration),
    "roster": (console.Roster, console.Roster),
    "export": (console.ExportQuery, console.Download),
    "install_foundry": (console.InstallQuery, console.Installed),
    "install_shortcut": (Empty, console.Shortcut),
    "quit": (Empty, Empty),
    "table": (console.TableQuery, console.TableDetails),
    "reference": (Empty, console.Reference),
    **forms.METHODS,
    **editing.METHODS,
    **outline.METHODS,
    **sharing.METHODS,
    **trying.METHODS,
    **imports.METHODS,
    **tracker.METHODS,
    **keeping.METHODS,
    "backup": (Empty, backups.Backup),
    "backups": (Empty, backups.BackupList),
    "read_backup": (backups.PieceQuery, backups.Piece),
    "upload_backup": (backups.UploadPiece, backups.Upload),
    "restore": (backups.Restore, backups.Restored),
}
