"""What the double-click app does that its own tests, which run on a build, can't reach."""

import plistlib
import sys
from types import SimpleNamespace

import pytest

from pifia.app.installing.shortcut import launcher
from pifia.cli import desktop, language


@pytest.mark.parametrize(
    ("platform", "program", "line"),
    [
        ("win32", r"C:\José\Pifia.exe", 'start "" "C:\\José\\Pifia.exe" "serve"\r\n'),
        (
            "darwin",
            "/Mis apps/Pifia.app/Contents/MacOS/Pifia",
            "open -n '/Mis apps/Pifia.app' --args serve\n",
        ),
        ("linux", "/home/José/Pifia", 'Exec="/home/José/Pifia" "serve"\nTerminal=false\n'),
    ],
)
def test_the_apps_shortcut_leaves_no_terminal_open(platform, program, line):
    assert line in launcher(platform, program, "en", ["serve"], is_app=True)[1]


@pytest.fixture
def on_a_mac(monkeypatch):
    system = SimpleNamespace(platform="darwin", argv=["Pifia"], stderr=None, executable=sys.executable)
    for module in (desktop, language):
        monkeypatch.setattr(module, "sys", system)
    monkeypatch.setattr("webbrowser.register", lambda *_: None)


@pytest.mark.usefixtures("on_a_mac")
def test_finders_copy_hands_over_once_and_a_fault_of_ours_is_shown(monkeypatch):
    children, shown = [], []
    monkeypatch.setattr("os.getppid", lambda: 1)
    monkeypatch.setattr("subprocess.Popen", lambda _, env, **__: children.append(env))
    monkeypatch.setattr("pifia.cli.alerts.show", shown.append)
    monkeypatch.setattr("pifia.cli.main", lambda _: 1 / 0)
    with pytest.raises(SystemExit, match="0"):
        desktop.main()
    monkeypatch.setattr("os.environ", children.pop())
    with pytest.raises(SystemExit, match="1"):
        desktop.main()
    assert (children, ["ZeroDivisionError" in text for text in shown]) == ([], [True])


@pytest.mark.usefixtures("on_a_mac")
@pytest.mark.parametrize(
    ("preferences", "lang"),
    [(plistlib.dumps({"AppleLanguages": ["es-MX", "en"]}), "es"), (plistlib.dumps({}), "en"), (b"?", "en")],
)
def test_finder_gives_no_language_so_the_preferences_do(monkeypatch, tmp_path, preferences, lang):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setattr("pathlib.Path.home", lambda: tmp_path)
    (tmp_path / "Library/Preferences").mkdir(parents=True)
    (tmp_path / "Library/Preferences/.GlobalPreferences.plist").write_bytes(preferences)
    assert language.system_language() == lang
