"""Saving the console's changes to a GM's pack file."""

import os
from pathlib import Path

from pifia.store import files
from pifia_schemas.pack.loading import MAX_BYTES, Document, Layers


def edit_pack_file(file: Path, changes: Document, blank: str | None = None) -> None:
    """Saves changes, laid out as in a pack, as `edited` takes them. Nothing invalid is written.

    `blank` stands in for a file that doesn't exist yet. This may run in another process, and be killed at
    any moment: the file is then as it was, or wholly saved.
    """
    from pifia.store.pack_writing import edited

    layers = Layers(file)
    is_new = blank is not None and not files.exists(file)
    old = blank if is_new else files.read_text(file, MAX_BYTES)
    layers.load(old)
    new = edited(old or "", changes, layers.inherited)
    layers.load(new)
    if not is_new:
        files.write(file.with_name(f"{file.name}.bak"), files.read_bytes(file, MAX_BYTES))
    files.write(Path(os.path.realpath(file)), new)
