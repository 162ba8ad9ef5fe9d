"""The licences of all that the app carries, read from the packages that it is built from."""

import json
import re
import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from importlib.metadata import Distribution, distribution
from pathlib import Path

from packaging.requirements import Requirement

Notice = tuple[str, list[Path]]
"""A package's name, and its licence files."""

_LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice", re.IGNORECASE)
_RULE = "=" * 100


def notices(binaries: list[Path]) -> str:
    """It stops the build if Python or one of the libraries comes with no licence."""
    libraries = {**_dependencies(distribution("pifia")), "pyinstaller": distribution("pyinstaller")}
    required = [_python(), *map(_of_library, libraries.values())]
    if lacking := [name for name, files in required if not files]:
        raise SystemExit(f"No licence was found for: {', '.join(lacking)}")
    sections = ["Pifia carries the following software, each under its own licence."]
    for name, files in [*required, *_from_conda(binaries), *_from_debian(binaries)]:
        sections.append(f"{_RULE}\n{name}\n{_RULE}")
        sections += [file.read_text("utf-8", errors="replace").strip() for file in files]
    return "\n\n".join(sections) + "\n"


def _dependencies(package: Distribution) -> dict[str, Distribution]:
    found = {}
    for requirement in map(Requirement, package.requires or []):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            dependency = distribution(requirement.name)
            found |= {dependency.name: dependency, **_dependencies(dependency)}
    return found


def _of_library(package: Distribution) -> Notice:
    described = [file for file in package.files or [] if file.parts[0].endswith(".dist-info")]
    files = [Path(file.locate()) for file in described if _LICENCE_FILE.search("/".join(file.parts[1:]))]
    return f"{package.name} {package.version}", files


def _python() -> Notice:
    """python.org's builds carry their own libraries: see Windows's LICENSE.txt, and macOS's manual."""
    home = Path(sys.base_prefix)
    files = [
        *home.glob("LICENSE*.txt"),
        *Path(sysconfig.get_path("stdlib")).glob("LICENSE.txt"),
        *home.glob("Resources/*/Documentation/**/license.rst.txt"),
    ]
    return f"Python {sys.version.split()[0]}", files


def _from_conda(binaries: list[Path]) -> Iterator[Notice]:
    home = Path(sys.base_prefix)
    for record in sorted(home.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if any(home / name in binaries for name in package["files"]):
            files = sorted(Path(package["extracted_package_dir"], "info", "licenses").rglob("*"))
            texts = [
                file for file in files if file.is_file() and file.suffix.lower() not in (".docx", ".rtf")
            ]
            yield f"{package['name']} {package['version']} ({package['license']})", texts


def _from_debian(binaries: list[Path]) -> Iterator[Notice]:
    if sys.platform != "linux" or not shutil.which("dpkg-query"):
        return
    # A library in /usr/lib may be on record under /lib, and the other way round.
    system = [
        file.resolve() for file in binaries if file.is_relative_to("/lib") or file.is_relative_to("/usr/lib")
    ]
    patterns = [f"*/{file.parent.name}/{file.name}" for file in system]
    owners = subprocess.run(
        ["dpkg-query", "--search", *patterns], capture_output=True, text=True, check=False
    )
    common = set()
    for name in sorted(set(re.findall(r"^([\w.+-]+):", owners.stdout, re.MULTILINE))):
        file = Path("/usr/share/doc", name, "copyright")
        common.update(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", file.read_text("utf-8")))
        yield name, [file]
    yield from ((name, [Path(name)]) for name in sorted(common) if Path(name).is_file())
