"""The `pifia` command. Each command is one module here, imported only when it is used."""

import io
import sys
from collections.abc import Sequence
from importlib import import_module
from keyword import iskeyword
from typing import NoReturn

import click

from pifia.cli.language import choose_language
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Group, explain
from pifia.workers import CHILD_FLAG
from pifia_schemas import __version__
from pifia_schemas.errors import PifiaError, reason
from pifia_schemas.lang import say

COMMANDS = (
    "serve",
    "demo",
    "roll",
    "tables",
    "odds",
    "board",
    "import",
    "new",
    "check",
    "export",
    "install",
    "log",
    "backup",
    "restore",
    "secret",
)


class _Pifia(Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = f"{cmd_name}_" if iskeyword(cmd_name) else cmd_name
        command: click.Command = import_module(f"pifia.cli.commands.{module}").command
        return command


@click.group("pifia", cls=_Pifia, help="help.pifia", invoke_without_command=True)
@click.version_option(__version__, message="Pifia %(version)s", help="help.version")
@click.pass_context
def pifia(ctx: click.Context) -> None:
    if ctx.invoked_subcommand is None:
        from pifia.cli.commands.serve import command

        ctx.invoke(command)


def run(args: Sequence[str], kind: type[Terminal] = Terminal) -> int:
    """Runs a command and returns its exit status. A failure is a sentence, never a traceback."""
    terminal = kind(*choose_language(args))
    try:
        return pifia.main(list(args), prog_name="pifia", obj=terminal, standalone_mode=False) or 0
    except click.UsageError as error:
        terminal.warn(explain(error, terminal.lang))
        return 2
    except PifiaError as error:
        terminal.warn(error.say(terminal.lang))
        return 1
    except OSError as error:
        terminal.warn(
            say(terminal.lang, "errors.system", place=error.filename or "Pifia", reason=reason(error))
        )
        return 1
    except click.Abort:
        return 130


def main(kind: type[Terminal] = Terminal) -> NoReturn:
    if sys.argv[1:] == [CHILD_FLAG]:
        from pifia.workers import child

        child.main()
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would encode a pipe in a code page that has no arrows.
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    sys.exit(run(sys.argv[1:], kind))
