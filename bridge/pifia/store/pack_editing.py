"""Saving the console's changes to a GM's pack file, and nothing but those changes."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from pifia.store import files
from pifia_schemas.base import MEGABYTE
from pifia_schemas.decoding import decode
from pifia_schemas.errors import ConflictError, InvalidError
from pifia_schemas.lang import Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import MAX_BYTES, Document, Layers, parse_toml
from pifia_schemas.pack.parts import document_of

KEPT_VERSIONS = 20

# All that `decode` reads. These leave a byte order mark in the text, so it is written back as it was.
_ENCODINGS = ("utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be", "cp1252", "mac_roman", "cp850")
_MARK = "\N{ZERO WIDTH NO-BREAK SPACE}"


@dataclass(frozen=True)
class Opened:
    """A pack's file as an edit finds it. `text` has its own line endings, and `own` is what it says."""

    content: bytes
    text: str
    own: Document
    layers: Layers
    pack: Pack


Revision = Callable[[Opened], str | bytes]
"""Gives the file's new text, or else its very bytes. It may refuse by raising."""


@dataclass(frozen=True)
class Saved:
    """A file's content on either side of an edit, and the pack that it now holds."""

    before: bytes
    after: bytes
    pack: Pack


def with_changes(changes: Document, opened: Opened) -> str:
    """The changes are laid out as in a pack, as `edited` takes them."""
    from pifia.store.pack_writing import edited

    return edited(opened.text, changes, opened.layers.inherited, document_of(opened.pack))


def as_pack(wanted: Pack, opened: Opened) -> str:
    """The text with the fewest changes that make it hold this pack."""
    from pifia.store.pack_overriding import inherited_for, overrides
    from pifia.store.pack_writing import edited

    changes = overrides(opened.own, opened.layers, opened.pack, wanted)
    below = inherited_for(changes, opened.layers.inherited)
    return edited(opened.text, changes, below, document_of(opened.pack))


def revise_pack_file(file: Path, revision: Revision, blank: str | None = None, seen: object = ...) -> Saved:
    """Saves what the revision makes of the file. Nothing invalid is written.

    `blank` stands in for a file that doesn't exist yet. `seen` is the file's stamp when the changes were
    asked for: if somebody else saves the file after that, they are refused. This may run in another process,
    and be killed at any moment: the file is then as it was, or wholly saved.
    """
    stamp = files.stamp(file) if seen is ... else seen
    is_new = blank is not None and stamp is None
    old = (blank or "").encode() if is_new else files.read_bytes(file, MAX_BYTES)

    def refuse_if_saved_meanwhile() -> None:
        # Some drives keep times to the second, so the stamp alone could miss a save.
        if (not is_new and files.read_bytes(file, MAX_BYTES) != old) or files.stamp(file) != stamp:
            raise ConflictError("errors.saved_meanwhile", file=file)

    refuse_if_saved_meanwhile()
    saved = _revised(file, old, revision)
    refuse_if_saved_meanwhile()
    if saved.after == old and not is_new:
        return saved
    if not is_new:
        if not (os.access(file, os.W_OK) and file.stat().st_mode & 0o222):
            raise InvalidError("errors.cannot_write", file=file, reason=Message("errors.reason_forbidden"))
        _keep_version(file, old)
    target = Path(os.path.realpath(file))
    files.sweep_drafts(target.parent)
    with files.replacing(target, saved.after):
        refuse_if_saved_meanwhile()
    return saved


def _revised(file: Path, old: bytes, revision: Revision) -> Saved:
    from pifia.store.toml import LayoutError

    layers, read = Layers(file), decode(old, file)
    pack = layers.load(read)
    encoding = _encoding(old, file)
    whole = old.decode(encoding)
    text = whole.removeprefix(_MARK)
    try:
        new = revision(Opened(old, text, parse_toml(read, file), layers, pack))
    except (LayoutError, RecursionError):
        raise InvalidError("errors.cannot_edit", file=file) from None
    if isinstance(new, str):
        new = _encoded(whole.removesuffix(text) + new, whole, encoding, file)
    if len(new) > MAX_BYTES:
        raise InvalidError("errors.file_too_large", file=file, limit=MAX_BYTES // MEGABYTE)
    return Saved(old, new, pack if new == old else layers.load(decode(new, file)))


def _encoding(content: bytes, file: Path) -> str:
    for encoding in _ENCODINGS:
        if _reads_as(content, encoding, file):
            return encoding
    raise InvalidError("errors.not_text", file=file)


def _reads_as(content: bytes, encoding: str, file: Path) -> bool:
    """Whether this is the encoding in which the content will be loaded."""
    try:
        return re.sub("\r\n?", "\n", content.decode(encoding).removeprefix(_MARK)) == decode(content, file)
    except UnicodeDecodeError:
        return False


def _encoded(text: str, old_text: str, encoding: str, file: Path) -> bytes:
    """An older encoding lacks most characters, and is told from the others by the ones that a file holds.

    So a new character that doesn't fit is written as an escape. It can be, as it only comes inside quotes.
    """
    new = {character for character in set(text) - set(old_text) if not character.isascii()}
    lacking = {character for character in new if not character.encode(encoding, "ignore")}
    for escaped in (lacking, new):
        content = text.translate({ord(each): f"\\U{ord(each):08X}" for each in escaped}).encode(encoding)
        if _reads_as(content, encoding, file):
            return content
    raise InvalidError("errors.not_text", file=file)


def _keep_version(file: Path, content: bytes) -> None:
    """The last version is `NAME.bak`. Those before it are numbered, in the folder `NAME.versions`."""
    last, folder = file.with_name(f"{file.name}.bak"), file.with_name(f"{file.name}.versions")
    if files.exists(last):
        previous = files.read_bytes(last, MAX_BYTES)
        if previous == content:
            return
        numbers = sorted(int(kept.stem) for kept in folder.glob("*.bak") if kept.stem.isdecimal())
        with files.replacing(folder / f"{max(numbers, default=0) + 1:04}.bak", previous, like=file):
            files.sweep_drafts(folder)
        # The first always stays: it is the file as the GM wrote it, before the console touched it.
        for number in numbers[1 : 2 - KEPT_VERSIONS]:
            with suppress(OSError):
                (folder / f"{number:04}.bak").unlink()
    with files.replacing(last, content, like=file):
        files.sweep_drafts(last.parent)
