"""A pack as one file for a friend, such a file read, and the GM's tables in packs that are not in play."""

import zlib
from base64 import b64decode, b64encode
from collections.abc import Iterator
from pathlib import Path

from pifia.app.editing.bringing import bring_tables
from pifia.app.editing.outlining import mark
from pifia.app.editing.revising import Planned
from pifia.store import files, opened_packs
from pifia.store.pack_editing import Opened
from pifia.store.packs import PackSource
from pifia_schemas.base import MEGABYTE
from pifia_schemas.console import Download
from pifia_schemas.decoding import decode
from pifia_schemas.errors import InvalidError, PifiaError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import MAX_BYTES, Layers, built_in, parse_toml
from pifia_schemas.pack.parts import document_of
from pifia_schemas.pack.tables import Table
from pifia_schemas.sharing import OfferedPack, OfferedTable, OtherPacks, SharedFile

_GZIP = b"\x1f\x8b"
_GZIP_WINDOW = 16 + zlib.MAX_WBITS


def download(pack: Pack, lang: Lang) -> Download:
    """It extends nothing, so it plays the same whatever files, and whatever release, the friend has."""
    from pifia.store.toml import written

    name = f"{opened_packs.file_name(pack.name.say(lang))}.toml"
    return Download(name=name, base64=b64encode(written(document_of(pack)).encode()).decode())


def look_into(file: SharedFile, lang: Lang) -> OfferedPack:
    return _offer(_read(file)[1], None, lang)


def keep(file: SharedFile, own_packs: Path, lang: Lang) -> OfferedPack:
    content, pack = _read(file)
    return _offer(pack, opened_packs.keep(own_packs, pack.name.say(lang), content), lang)


def bring(source: SharedFile | PackSource, table_ids: list[str], opened: Opened) -> Planned:
    """The GM's own tables go on being rolled for what they were. A friend's take no table's place."""
    if isinstance(source, SharedFile):
        return bring_tables(_read(source)[1], table_ids, False, opened)
    outcome = source.read().outcome
    if isinstance(outcome, PifiaError):
        raise outcome
    return bring_tables(outcome, table_ids, True, opened)


def other_packs(pack: Pack, in_play: Path, own_packs: Path, lang: Lang) -> OtherPacks:
    """A pack that can't be read is passed over: it says what is wrong with it when it is chosen."""
    opened, found = opened_packs.choices(own_packs), []
    for choice in (*built_in(), *opened):
        source = PackSource.of(choice, own_packs)
        if source.file == in_play or not files.exists(source.file):
            continue
        reading = source.read()
        other = reading.outcome
        if isinstance(other, Pack) and (tables := list(_left_in(other, reading.inherited, pack, lang))):
            found.append(
                OfferedPack(pack=choice, name=opened.get(choice) or other.name.say(lang), tables=tables)
            )
    return OtherPacks(packs=found)


def _left_in(other: Pack, base: Pack | None, pack: Pack, lang: Lang) -> Iterator[OfferedTable]:
    """The tables that the GM has made or changed in the other pack, unless they have been brought over."""
    for table_id, table in other.tables.items():
        own = base is None or table_id not in base.tables
        if not own and mark(other, base, ["tables", table_id, "rows"]) == "original":
            continue
        namesakes = [each for each in pack.tables.values() if each.name == table.name]
        # A changed table shares its name with the one that it came from, so its words have to tell.
        if not any(own or _words(each, lang) == _words(table, lang) for each in namesakes):
            yield OfferedTable(id=table_id, name=table.name.say(lang), own=own)


def _words(table: Table, lang: Lang) -> dict[str, tuple[str, int]]:
    return {key: (row.say(lang), len(row.steps)) for key, row in table.rows.items()}


def _offer(pack: Pack, choice: str | None, lang: Lang) -> OfferedPack:
    tables = [OfferedTable(id=key, name=table.name.say(lang)) for key, table in pack.tables.items()]
    return OfferedPack(pack=choice, name=pack.name.say(lang), tables=tables)


def _read(file: SharedFile) -> tuple[bytes, Pack]:
    content, name = _content(file), Path(file.name.replace("\0", ""))
    try:
        text = decode(content, name)
        document = parse_toml(text, name)
    except InvalidError:
        if name.suffix.lower() != ".toml":
            raise InvalidError("errors.not_a_pack", file=name) from None
        raise
    if not document.keys() & {"format", "extends", "tables"}:
        raise InvalidError("errors.not_a_pack", file=name)
    # A file from elsewhere may not have this computer's files read.
    if "extends" in document and document["extends"] not in built_in():
        raise InvalidError("errors.pack_needs_another", file=name, other=str(document["extends"])[:80])
    return content, Layers(name).load(text)


def _content(file: SharedFile) -> bytes:
    try:
        content = b64decode(file.base64, validate=True)
        if content.startswith(_GZIP):
            content = zlib.decompressobj(_GZIP_WINDOW).decompress(content, MAX_BYTES + 1)
    except (ValueError, zlib.error):
        raise InvalidError("errors.not_a_pack", file=file.name) from None
    if len(content) > MAX_BYTES:
        raise InvalidError("errors.file_too_large", file=file.name, limit=MAX_BYTES // MEGABYTE)
    return content
