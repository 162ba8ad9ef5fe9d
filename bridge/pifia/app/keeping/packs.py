"""The pack in play as a tabletop keeps it, and such a pack put in play without losing the one before."""

from pathlib import Path

from pifia.app.keeping.parcels import content_within, unwrap, wrap
from pifia.store import files, opened_packs
from pifia.store.packs import SMALL_BYTES, PackSource, is_quick_to_read
from pifia.store.toml import written
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError, PifiaError
from pifia_schemas.keeping import KeptPack
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import MAX_BYTES, Layers, built_in, parse_toml
from pifia_schemas.pack.parts import document_of

_NAME = Path("pack.toml")


def take_out(pack: Pack, choice: str | None, own_packs: Path) -> KeptPack:
    """Changes to a built-in pack stay changes, so that the editor can still show them and reset them."""
    changes = _changes_to(choice, own_packs) if choice in built_in() else None
    content = written(document_of(pack)).encode() if changes is None else changes
    return KeptPack(
        built_in=None if changes is None else choice, base64=wrap(content, "keeping.pack_too_large")
    )


def _changes_to(choice: str, own_packs: Path) -> bytes | None:
    """None if the GM's file leans on another, so that it is not all of the pack in play."""
    source = PackSource.of(choice, own_packs)
    if not files.exists(source.file):
        return (source.blank or "").encode()
    try:
        content = files.read_bytes(source.file, MAX_BYTES)
        _whole_text(content)
    except PifiaError:
        return None
    return content


def is_small(kept: KeptPack) -> bool:
    """Whether it can be read between two rolls."""
    content = content_within(kept.base64, SMALL_BYTES)
    return content is not None and is_quick_to_read(content)


def differs(kept: KeptPack, in_play: Pack) -> bool:
    return document_of(_load(unwrap(kept.base64, "pack"))) != document_of(in_play)


def put_back(kept: KeptPack, own_packs: Path, lang: Lang) -> str:
    """Returns what the settings call it. Changes that it replaces join the packs that the GM has opened."""
    content = unwrap(kept.base64, "pack")
    pack = _load(content)
    if kept.built_in is None or kept.built_in not in built_in():
        return opened_packs.keep(own_packs, pack.name.say(lang), content)
    source = PackSource.of(kept.built_in, own_packs)
    earlier = files.read_bytes(source.file, MAX_BYTES) if files.exists(source.file) else None
    if earlier not in (None, content, (source.blank or "").encode()):
        opened_packs.keep(own_packs, pack.name.say(lang), earlier or b"")
    files.write(source.file, content)
    return kept.built_in


def _load(content: bytes) -> Pack:
    return Layers(_NAME).load(_whole_text(content))


def _whole_text(content: bytes) -> str:
    text = decode(content, _NAME)
    parent = parse_toml(text, _NAME).get("extends")
    # What has been in other hands may not have this computer's files read.
    if parent is not None and parent not in built_in():
        raise InvalidError("errors.pack_needs_another", file=_NAME, other=str(parent)[:80])
    return text
