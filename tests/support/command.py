import io
from dataclasses import dataclass

from pifia.cli import run


@dataclass
class Outcome:
    status: int
    out: str
    err: str


def runner(capsys, monkeypatch):
    def pifia(*args, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        status = run([str(arg) for arg in args])
        return Outcome(status, *capsys.readouterr())

    return pifia
