"""The backups that a data folder keeps, and the scratch space in which they are made."""

import re
import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import cast, get_args

from pifia.store import pacing
from pifia.store.layout import BACKUPS, SCRATCH
from pifia_schemas.backups import BackupKind
from pifia_schemas.errors import NotFoundError

KEPT: dict[BackupKind, int] = {"automatic": 5, "manual": 3, "before-upgrade": 3}
"""What a restore replaced is not here. It may be the only copy, so only the GM deletes it."""

_TIME = "%Y-%m-%d-%H%M%SZ"
_NAME = re.compile(rf"pifia-(\d{{4}}-\d\d-\d\d-\d{{6}}Z)-({'|'.join(get_args(BackupKind))})(\.zip)?")
_ABANDONED_AFTER_SECONDS = 3600


@dataclass(frozen=True)
class Kept:
    """A zip, or else the folder of files that a restore replaced: those are kept even if they are damaged."""

    path: Path
    kind: BackupKind
    made: datetime


class Backups:
    def __init__(self, data_folder: Path) -> None:
        self.path = data_folder / BACKUPS
        self.scratch = data_folder / SCRATCH

    def all(self, kind: BackupKind | None = None) -> list[Kept]:
        """Newest first. A file that the GM has put there, or renamed, is not Pifia's to list or to delete."""
        found = []
        for path in sorted(self.path.glob("pifia-*"), reverse=True):
            match = _NAME.fullmatch(path.name)
            if match and kind in (None, match[2]):
                with suppress(ValueError):
                    made = datetime.strptime(match[1], _TIME).replace(tzinfo=UTC)
                    found.append(Kept(path, cast(BackupKind, match[2]), made))
        return found

    def find(self, name: str) -> Kept:
        for kept in self.all():
            if kept.path.name == name:
                return kept
        raise NotFoundError("errors.no_backup", field="name", name=name)

    def new_path(self, kind: BackupKind) -> Path:
        """Its date is later than any other's of its kind, even when two are made within a second."""
        self.path.mkdir(mode=0o700, exist_ok=True)
        now = datetime.fromtimestamp(time.time(), UTC)
        made = max([now, *(kept.made + timedelta(seconds=1) for kept in self.all(kind))])
        return self.path / f"pifia-{made:{_TIME}}-{kind}{'.zip' if kind in KEPT else ''}"

    def prune(self, kind: BackupKind) -> None:
        for kept in self.all(kind)[KEPT[kind] :]:
            with suppress(OSError):
                kept.path.unlink()

    def new_work_folder(self) -> Path:
        self.scratch.mkdir(mode=0o700, exist_ok=True)
        work = self.scratch / secrets.token_hex(8)
        work.mkdir()
        return work

    def clear_scratch(self) -> None:
        shutil.rmtree(self.scratch, ignore_errors=True)

    def clear_abandoned_work(self) -> None:
        """What was left by an upload that stopped half-way, or by work whose client went away."""
        for work in self.scratch.glob("*"):
            with suppress(OSError):
                touched = max(path.stat().st_mtime for path in (work, *work.iterdir()))
                if time.time() - touched > _ABANDONED_AFTER_SECONDS:
                    pacing.remove_folder(work)
