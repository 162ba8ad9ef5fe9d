import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parent.parent


def test_the_wheel_holds_every_file_and_works_outside_the_checkout(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = {name for name in archive.namelist() if ".dist-info" not in name}
    assert packed == {
        file.relative_to(ROOT / folder).as_posix()
        for folder in ("bridge", "schemas", "exporters")
        for file in (ROOT / folder).rglob("*")
        if file.is_file() and "__pycache__" not in file.parts and file.name != ".DS_Store"
    }

    def python(*args):
        environment = os.environ | {"PYTHONPATH": str(tmp_path / "site")}
        return subprocess.check_output(
            [sys.executable, *args], cwd=tmp_path, env=environment, encoding="utf-8"
        )

    assert "site" in Path(python("-c", "import pifia; print(pifia.__file__)")).relative_to(tmp_path).parts
    rolled = python("-m", "pifia", "roll", "melee-critical", "--row", "11", "--damage", "3", "--json")
    assert json.loads(rolled)["effects"][0]["amount"] == 9
