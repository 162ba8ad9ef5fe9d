"""The Foundry module as files to publish: the companion's, or the one that brings its own engine."""

from pathlib import Path
from urllib.parse import urlsplit

from pifia.console import console_files
from pifia.store import files
from pifia_exporters.bundles import Bundle, zipped
from pifia_exporters.foundry.module import MANIFEST, ZIP, module_files
from pifia_schemas.errors import InvalidError


def base_address(url: str) -> str:
    """The address of the folder where the module will be published, with no slash at its end."""
    base = url.strip().rstrip("/")
    try:
        parts = urlsplit(base)
        is_sound = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
    except ValueError:
        is_sound = False
    if not is_sound or "@" in parts.netloc or not base.isprintable() or any(c in base for c in ' ?#\\<>"'):
        raise InvalidError("keeping.bad_base", url=url[:200])
    name = parts.path.rpartition("/")[2]
    if name in (MANIFEST, ZIP):
        raise InvalidError("keeping.base_is_a_file", name=name)
    return base


def write_module(out: Path, *, base: str | None = None, engine: Bundle | None = None) -> list[Path]:
    """With the `engine`'s files it is the standalone module. With a `base`, its manifest is written too."""
    carried = engine and engine | console_files("console/framed.mjs", ("console_site", "console_foundry"))
    module = module_files(base=base, carried=carried)
    written = {out / ZIP: zipped(module)} | ({out / MANIFEST: module[MANIFEST]} if base else {})
    for file, content in written.items():
        files.write(file, content)
    return list(written)
