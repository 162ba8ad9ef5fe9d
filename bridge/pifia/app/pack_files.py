"""Making a GM's pack file, outside a running game."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from pifia.store import files
from pifia_schemas.imports import RowProposals
from pifia_schemas.json_schemas import FOLDER
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import BUILT_IN, Layers, load_pack, merge

ROWS_COUNTED = 1000
"""Only to say how many proposals there are, a great table isn't read to its end."""


@dataclass(frozen=True)
class Written:
    """An imported pack, and what was proposed for its rows."""

    pack: Pack
    proposals: list[RowProposals]


def write_starter(file: Path, lang: Lang) -> None:
    files.write(file, (BUILT_IN / "starters" / f"{lang}.toml").read_bytes())
    # The starter's first line points editors at this.
    files.write(file.with_name("pifia-pack.schema.json"), (FOLDER / "pack.json").read_bytes())


def write_imported(
    sources: Sequence[Path],
    out: Path,
    notices: list[Message],
    lang: Lang,
    *,
    game: str | None,
    like: str | None,
    split: bool,
    suggest: bool,
) -> Written:
    """Reads tables into a new pack file. What it skips or infers goes in `notices`, even if it fails.

    The proposals are only accepted with `suggest`.
    """
    from pifia.importing import MAX_BYTES, import_tables
    from pifia.importing.proposing import all_ids, needs_of, offers_for, views_of
    from pifia.store.pack_writing import to_toml

    contents = [(source.name, files.read_bytes(source, MAX_BYTES)) for source in sources]
    base = game or like
    rules = load_pack(base) if base else None
    imported = import_tables(contents, notices, like=rules if like else None, split=split, game=rules)
    document = imported.pack(out.stem, base)
    text = to_toml(document)
    pack = Layers(out).load(text)
    found = offers_for(pack, imported.tables, lang, None if suggest else ROWS_COUNTED)
    offers = [offer for offer in found if not offer.in_place]
    proposals = views_of(pack, offers, lang)
    if suggest:
        ids = all_ids(offers)
        for offer in offers:
            document["tables"][offer.table_id]["rows"][offer.key] |= offer.mechanics_with(ids)
        text = to_toml(merge(document, needs_of(offers, ids)))
        pack = Layers(out).load(text)
    files.write(out, text)
    return Written(pack, proposals)
