"""PyInstaller's recipe for the app, on every system. `build.py` runs it.

The app is a folder. A single file would unpack itself at each start, among temporary files that the system
may clear in the middle of a game.
"""

import shutil
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

from pifia_schemas import __version__

sys.path.insert(0, SPECPATH)
from icon import draw_icon
from notices import notices

PACKAGES = ("pifia", "pifia_schemas", "pifia_exporters")
# Libraries import these only if they are there. Pifia uses none, and readline's licence is the GPL.
UNUSED = ["PIL", "pkg_resources", "readline", "setuptools", "tkinter"]

analysis = Analysis(
    [str(Path(SPECPATH, "start.py"))],
    # Much is imported by name, only when it is needed. The sources are what the engine for browsers is made of.
    hiddenimports=[module for package in PACKAGES for module in collect_submodules(package, on_error="raise")],
    datas=[
        *(file for package in PACKAGES for file in collect_data_files(package, include_py_files=True)),
        *copy_metadata("pifia", recursive=True),
    ],
    excludes=UNUSED,
)
# It records the folder that Pifia was installed from.
analysis.datas = [entry for entry in analysis.datas if Path(entry[0]).name != "direct_url.json"]

modules = PYZ(analysis.pure)
icon = None if sys.platform == "linux" else draw_icon(Path(workpath, "icon.png"))


def program(name, *, console):
    return EXE(modules, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon, upx=False)


programs = [program("Pifia", console=sys.platform == "linux")]
if sys.platform == "win32":
    # There, a program that opens no terminal can't print to one either.
    programs.append(program("pifia-terminal", console=True))

licences = Path(workpath, "THIRD-PARTY-NOTICES.txt")
licences.write_text(notices([Path(source) for _, source, kind in analysis.binaries if kind != "SYMLINK"]), "utf-8")

if sys.platform == "darwin":
    # A bundle is signed as it is made, so nothing can be added afterwards.
    analysis.datas.append((licences.name, str(licences), "DATA"))
    BUNDLE(
        COLLECT(*programs, analysis.binaries, analysis.datas, name="Pifia"),
        name="Pifia.app",
        icon=icon,
        version=__version__,
        info_plist={"LSUIElement": True},  # Its window is the browser's, so it has no place in the Dock.
    )
else:
    COLLECT(*programs, analysis.binaries, analysis.datas, name="Pifia")
    shutil.copy(licences, Path(DISTPATH, "Pifia"))
