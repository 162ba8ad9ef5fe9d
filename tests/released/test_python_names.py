"""The Python names and the flags that each release offered are still there, and take the same arguments."""

import json
from pkgutil import resolve_name

import pytest

from tests.released.stage import run_command
from tests.released.surface import broken_calls, parameters
from tests.released.transcripts import RELEASES

each_release = pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)


@each_release
def test_every_name_keeps_its_path_and_its_parameters(release):
    broken = []
    for path, released in json.loads((release / "python.json").read_text("utf-8")).items():
        try:
            value = resolve_name(path)
        except (ImportError, AttributeError):
            broken.append(f"{path} is gone")
            continue
        if released:
            broken += [f"{path} {problem}" for problem in broken_calls(released, parameters(value))]
    assert broken == []


@each_release
def test_every_command_accepts_its_flags(release):
    """The whole line is parsed before `--help` ends the command, so nothing is run."""
    commands = json.loads((release / "flags.json").read_text("utf-8"))
    lines = [[*command.split(), "-h", "--help", *flags] for command, flags in commands.items()]
    assert [line for line in lines if run_command(*line)[0] != 0] == []
    assert run_command("serve", "--help", "--no-such-flag")[0] == 2


@pytest.mark.parametrize(
    ("today", "fits"),
    [
        (lambda pack, lang="en", new=None: None, True),
        (lambda pack, new, lang="en": None, False),
        (lambda pack, lang="en", *, new: None, False),
        (lambda pack, *, lang="en": None, False),
        (lambda pack, lang="es": None, False),
        (lambda rules, lang="en": None, False),
    ],
)
def test_parameters_may_only_gain_optional_ones(today, fits):
    released = parameters(lambda pack, lang="en": None)
    assert (not broken_calls(released, parameters(today))) == fits
