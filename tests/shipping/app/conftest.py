import os
import shutil
import subprocess
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.shipping.app.computer import Computer


@pytest.fixture(scope="session")
def app(tmp_path_factory):
    """The archive that `.ci/app/build.py` made, unpacked somewhere else, as a GM would."""
    if "PIFIA_APP" not in os.environ:
        pytest.fail("Name the folder that .ci/app/build.py wrote in PIFIA_APP, or run `.ci/run linux-app`.")
    (archive,) = Path(os.environ["PIFIA_APP"]).glob("Pifia-*")
    folder = tmp_path_factory.mktemp("app") / "Descargas de José"
    if sys.platform == "darwin":  # Python's zipfile would lose its links.
        subprocess.run(["ditto", "-x", "-k", archive, folder], check=True)
    else:
        shutil.unpack_archive(archive, folder)
    return folder


@pytest.fixture
def computer(app, tmp_path):
    with closing(Computer(app, tmp_path / "casa de José")) as computer:
        yield computer
