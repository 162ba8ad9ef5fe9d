"""When a campaign is backed up without being asked."""

import asyncio
import time
from collections.abc import Callable
from pathlib import Path

from pifia.app.application import App
from pifia_schemas.errors import PifiaError

SECONDS_APART = 12 * 3600

_CHECK_SECONDS = 10
_RETRY_SECONDS = 3600


async def keep_backups(app: App, on_failure: Callable[[PifiaError], None]) -> None:
    """Runs for as long as a shell is serving."""
    pause = _CHECK_SECONDS
    while True:
        await asyncio.sleep(pause)
        try:
            await back_up_if_due(app)
        except PifiaError as error:
            on_failure(error)
            pause = _RETRY_SECONDS


async def back_up_if_due(app: App) -> None:
    """Only play makes one due, so that starting Pifia to look something up never pushes an older one out."""
    folder = app.workspace.folder
    latest = max((kept.made.timestamp() for kept in folder.backups.all("automatic")), default=0)
    if time.time() - latest >= SECONDS_APART and _played_since(app, latest):
        await app.offload(_back_up, folder.path)


def _back_up(folder: Path) -> None:
    from pifia.store.carrying import keep_backup  # Only the worker needs it.

    keep_backup(folder, "automatic")


def _played_since(app: App, moment: float) -> bool:
    stores = [app.worlds[name].store for name in app.worlds.journal.worlds()]
    return any(record.at > moment for store in stores for record in store.latest(1))
