"""Fuzzing, with atheris installed: `python -m tests.fuzz TARGET [libFuzzer flags]`. See `targets.py`."""

import sys
import tempfile
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["pifia", "pifia_schemas", "pifia_exporters"]):
    from tests.fuzz import targets

target = getattr(targets, sys.argv[1])
corpus = Path(tempfile.mkdtemp())
for number, seed in enumerate(targets.TARGETS[target]):
    (corpus / str(number)).write_text(seed, "utf-8")
atheris.Setup([sys.argv[0], str(corpus), f"-artifact_prefix={corpus}/", "-timeout=5", *sys.argv[2:]], target)
atheris.Fuzz()
