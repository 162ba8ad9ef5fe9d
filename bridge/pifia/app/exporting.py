"""The exports, as one file to download or as files in a folder."""

from pathlib import Path

from pifia.store import files
from pifia_exporters.bundles import as_json, zipped
from pifia_exporters.foundry import rolltable
from pifia_exporters.foundry.journal import reference_entry
from pifia_exporters.foundry.module import module_files
from pifia_exporters.roll20.bundle import roll20_files
from pifia_schemas.console import ExportKind
from pifia_schemas.errors import InvalidError
from pifia_schemas.lang import Lang
from pifia_schemas.pack import Pack


def download(kind: ExportKind, pack: Pack, lang: Lang) -> tuple[str, bytes]:
    """The file's name and content."""
    match kind:
        case "foundry" | "foundry_12":
            documents = rolltable.rolltables(pack, lang, 12 if kind == "foundry_12" else 13)
            return "foundry-tables.zip", zipped({f"{n}.json": as_json(d) for n, d in documents.items()})
        case "foundry_reference":
            return "foundry-reference.json", as_json(reference_entry(pack, lang))
        case "foundry_module":
            return "pifia.zip", zipped(module_files())
        case "roll20":
            return "pifia-roll20.zip", zipped(roll20_files(pack, lang))


def write_foundry_tables(
    pack: Pack, lang: Lang, out: Path, *, generation: int, compendium: bool, reference: Path | None
) -> list[Path]:
    """Writes one file for each table, and the reference if it is given a place. Returns the files."""
    # Whatever is in that folder would be imported, or compiled, as a table.
    if reference and reference.resolve().is_relative_to(out.resolve()):
        raise InvalidError("cli.reference_inside", folder=out)
    tables = rolltable.rolltables(pack, lang, generation, compendium=compendium)
    documents = {out / f"{table_id}.json": document for table_id, document in tables.items()}
    if reference:
        documents[reference] = reference_entry(pack, lang, generation)
    for file, document in documents.items():
        files.write(file, as_json(document))
    return list(documents)


def write_roll20(pack: Pack, lang: Lang, out: Path) -> None:
    for name, content in roll20_files(pack, lang).items():
        files.write(out / name, content)
