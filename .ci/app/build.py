"""Builds the double-click app for this system, and an archive of it: `python .ci/app/build.py FOLDER`.

It freezes the Pifia that is installed, so run `pip install ".[app]"` first, in a new environment.
"""

import platform
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import PyInstaller.__main__

RECIPE = Path(__file__).with_name("pifia.spec")


def build(out: Path) -> None:
    with TemporaryDirectory() as work:
        options = ["--noconfirm", "--log-level=WARN", f"--distpath={out}", f"--workpath={work}"]
        PyInstaller.__main__.run([*options, str(RECIPE)])


def archive(out: Path) -> str:
    """Each system's own kind, which keeps the links and permissions that its app needs."""
    if sys.platform == "win32":
        return shutil.make_archive(str(out / "Pifia-windows"), "zip", out, "Pifia")
    if sys.platform == "darwin":
        file = str(out / f"Pifia-macos-{platform.machine()}.zip")
        subprocess.run(["ditto", "-c", "-k", "--keepParent", out / "Pifia.app", file], check=True)
        return file
    return shutil.make_archive(str(out / f"Pifia-linux-{platform.machine()}"), "gztar", out, "Pifia")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1]).absolute()
    build(folder)
    print(archive(folder))
