"""When a campaign is backed up without being asked."""

import time

from pifia.app.application import App

SECONDS_APART = 12 * 3600


async def back_up_if_due(app: App) -> None:
    """Only play makes one due, so that starting Pifia to look something up never pushes an older one out."""
    folder = app.workspace.folder
    latest = max((kept.made.timestamp() for kept in folder.backups.all("automatic")), default=0)
    if time.time() - latest >= SECONDS_APART and _played_since(app, latest):
        from pifia.store.carrying import keep_backup

        await app.offload(keep_backup, folder.path, "automatic")


def _played_since(app: App, moment: float) -> bool:
    stores = [app.worlds[name].store for name in app.worlds.journal.worlds()]
    return any(record.at > moment for store in stores for record in store.history(store.last_seq() - 1, 1))
