"""Making a GM's pack file, outside a running game."""

from collections.abc import Sequence
from pathlib import Path

from pifia.store import files
from pifia_schemas.json_schemas import FOLDER
from pifia_schemas.lang import Lang, Message
from pifia_schemas.pack import Pack
from pifia_schemas.pack.loading import BUILT_IN, Layers, load_pack


def write_starter(file: Path, lang: Lang) -> None:
    files.write(file, (BUILT_IN / "starters" / f"{lang}.toml").read_bytes())
    # The starter's first line points editors at this.
    files.write(file.with_name("pifia-pack.schema.json"), (FOLDER / "pack.json").read_bytes())


def write_imported(
    sources: Sequence[Path], out: Path, notices: list[Message], *, like: str | None, split: bool
) -> Pack:
    """Reads tables into a new pack file. What it skips or infers goes in `notices`, even if it fails."""
    from pifia.importing import MAX_BYTES, import_tables
    from pifia.store.pack_writing import to_toml

    contents = [(source.name, files.read_bytes(source, MAX_BYTES)) for source in sources]
    imported = import_tables(contents, notices, like=load_pack(like) if like else None, split=split)
    text = to_toml(imported.pack(out.stem, like))
    pack = Layers(out).load(text)
    files.write(out, text)
    return pack
