"""Pins a release: saves a data folder, transcripts and the public names, using only that release's code.

To pin one, check it out into a folder of its own, and run this from today's checkout, with Chromium at hand:

    PYTHONPATH=RELEASE/bridge:RELEASE/schemas:RELEASE/exporters python -m tests.released.recording RELEASE

It writes `tests/released/VERSION/`, which the tests find by themselves. First teach the scripts in this
folder what the release adds, and put its new pack keys in a new file under `packs/`. Earlier recordings and
the packs that they use never change, so this refuses a version that is pinned already.
"""

import json
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

import pifia
import pifia_exporters
import pifia_schemas
from tests.released import transcripts
from tests.released.recording import commands, exchange, folder, names, rows
from tests.released.recording.script import SHARED, Script
from tests.released.stage import Stage


def record(release, name, play, *args):
    with TemporaryDirectory() as scratch, Stage(Path(scratch)) as stage:
        script = Script(stage)
        play(script, *args)
    transcripts.save(release / "transcripts" / f"{name}.jsonl", script.steps, SHARED)


def main(checkout):
    for package in (pifia, pifia_schemas, pifia_exporters):
        if not Path(package.__file__).is_relative_to(checkout):
            sys.exit(f"{package.__name__} comes from {package.__file__}, not from {checkout}.")
    release = transcripts.HERE / pifia.__version__
    if release.exists():
        sys.exit(f"{release} is pinned already.")
    (release / "transcripts").mkdir(parents=True)

    for name, content in (("python", names.python_names()), ("flags", names.flags())):
        lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in content.items())
        (release / f"{name}.json").write_text(f"{{\n{lines}\n}}\n", "utf-8")
    for pack in rows.PACKS:
        record(release, f"pack-{Path(pack).stem}", rows.play, pack)
    record(release, "exchange", exchange.play)
    record(release, "commands", commands.play)
    with TemporaryDirectory() as scratch, Stage(Path(scratch)) as stage:
        folder.prepare(Script(stage))
        folder.keep(stage.folder / "data", release / "data")
    record(release, "data-folder", folder.go_on, release)


if __name__ == "__main__":
    main(Path(sys.argv[1]).resolve())
