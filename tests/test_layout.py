"""What the import contracts in pyproject.toml can't say."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

from pifia.app import REGISTRY
from pifia_schemas.protocol import METHODS
from pifia_schemas.services import SERVICES

ROOT = Path(__file__).parent.parent
MODULES = {
    ".".join(file.relative_to(ROOT / folder).with_suffix("").parts).removesuffix(".__init__"): file
    for folder in ("bridge", "schemas", "exporters")
    for file in (ROOT / folder).rglob("*.py")
}


def imports(file):
    """Wherever they are: inside a function or under `TYPE_CHECKING` too."""
    for node in ast.walk(ast.parse(file.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                submodule = f"{node.module}.{alias.name}"
                yield submodule if submodule in MODULES else node.module


def test_no_files_import_each_other_in_a_circle():
    graph = {name: set(imports(file)) & MODULES.keys() for name, file in MODULES.items()}
    assert set(TopologicalSorter(graph).static_order()) == MODULES.keys()


def test_the_registry_has_every_method_of_the_protocol():
    assert {*REGISTRY, "hello", "pair"} == {*METHODS, *SERVICES}


def test_a_bridge_starts_without_what_only_the_console_and_slow_work_need():
    script = "import sys, pifia.cli.commands.serve; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {"pifia.importing", "pifia.workers.pool", "pifia_schemas.console"}.isdisjoint(loaded)


def test_the_application_loads_no_shell_library_and_starts_no_thread(tmp_path):
    script = """
import sys, threading
threading.Thread.start = None
from pifia.api import Game
with Game(data=sys.argv[1]) as game:
    game.call("configure", check="1d20")
    game.call("odds", table="melee-critical", damage="1d4", hp=9)
    game.call("export", kind="roll20")
    game.call("restore", name=game.call("backup").name)
    game.call("import_tables", files=[{"name": "t.csv", "base64": "MSxhCjIsYgo="}], save=True)
print(sorted({"click", "rich", "websockets"} & sys.modules.keys()))
"""
    assert subprocess.check_output([sys.executable, "-c", script, tmp_path], text=True).strip() == "[]"
