"""Click's help and usage errors, in Spanish and English. A `help` here is a key of the catalogue."""

import re
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

import click
from click.exceptions import NoArgsIsHelpError, NoSuchCommand

from pifia.cli.terminal import Terminal
from pifia.store import DataFolder, files
from pifia_schemas.errors import ConflictError, InvalidError, suggestion
from pifia_schemas.lang import LANGS, Lang, say

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]

PATH = click.Path(path_type=Path, readable=False)
NUMBER = click.IntRange(-1_000_000, 1_000_000)
INTEGER = re.compile(r"[+-]?[0-9]{1,6}")

pack_option: Decorator = click.option("--pack", metavar="FILE", help="help.pack")
data_option: Decorator = click.option("--data", type=PATH, metavar="DIR", help="help.data")
seed_option: Decorator = click.option("--seed", type=int, metavar="N", help="help.seed")
force_option: Decorator = click.option("--force", is_flag=True, help="help.force")


def refuse_to_overwrite(file: Path, force: bool) -> None:
    if files.exists(file) and not force:
        raise ConflictError("cli.exists", file=file)


def with_pack(function: Callable[..., Any]) -> Callable[..., Any]:
    """Adds `--pack` and `--data`, and hands over the pack that a bridge given the same would play with."""

    @wraps(function)
    def load(*args: Any, pack: str | None, data: Path | None, **kwargs: Any) -> Any:
        return function(*args, pack=DataFolder(data).pack_file(pack).pack, **kwargs)

    return pack_option(data_option(load))


def named_number(text: str) -> tuple[str, int]:
    name, _, number = text.partition("=")
    if not INTEGER.fullmatch(number.strip()):
        raise InvalidError("cli.bad_named_number", text=text)
    return name.strip(), int(number)


class Command(click.Command):
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.context_settings["help_option_names"] = ["-h", "--help"]
        self.params.append(
            click.Option(["--lang"], type=click.Choice(LANGS), expose_value=False, help="help.lang")
        )

    def format_help(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        terminal: Terminal = ctx.obj
        lang = terminal.lang
        arguments = [piece for param in self.params for piece in param.get_usage_pieces(ctx)]
        commands = _commands(ctx)
        pieces = [
            say(lang, "help.options_piece"),
            *arguments,
            say(lang, "help.command_piece") * bool(commands),
        ]
        formatter.write_usage(ctx.command_path, " ".join(pieces).strip(), prefix=say(lang, "help.usage"))
        formatter.write_paragraph()
        with formatter.indentation():
            formatter.write_text(say(lang, self.help or ""))
        options = [
            (record[0], say(lang, param.help or ""))
            for param in self.params
            if isinstance(param, click.Option) and (record := param.get_help_record(ctx))
        ]
        summaries = [
            (name, say(lang, command.help or "").partition("\n")[0]) for name, command in commands.items()
        ]
        for heading, rows in (("commands", summaries), ("options", options)):
            if rows:
                with formatter.section(say(lang, f"help.{heading}")):
                    formatter.write_dl(rows)


class Group(Command, click.Group):
    command_class = Command


def _commands(ctx: click.Context) -> dict[str, click.Command]:
    group = ctx.command
    if not isinstance(group, click.Group):
        return {}
    return {name: command for name in group.list_commands(ctx) if (command := group.get_command(ctx, name))}


def explain(error: click.UsageError, lang: Lang) -> str:
    if isinstance(error, NoArgsIsHelpError):
        return error.ctx.get_help()
    path = error.ctx.command_path if error.ctx else "pifia"
    return f"{_cause(error, lang)}\n{say(lang, 'help.see_help', command=path)}"


def _cause(error: click.UsageError, lang: Lang) -> str:
    ctx = error.ctx
    if isinstance(error, click.NoSuchOption) and ctx:
        known = [flag for param in ctx.command.params for flag in param.opts if flag.startswith("-")]
        return say(lang, "help.unknown", name=error.option_name, hint=suggestion(error.option_name, known))
    if isinstance(error, NoSuchCommand) and ctx:
        hint = suggestion(error.command_name, _commands(ctx))
        return say(lang, "help.unknown", name=error.command_name, hint=hint)
    if isinstance(error, click.BadOptionUsage):
        return say(lang, "help.misused", name=error.option_name)
    if isinstance(error, click.BadParameter) and (param := error.param):
        name = param.opts[0] if isinstance(param, click.Option) else param.human_readable_name
        if isinstance(error, click.MissingParameter):
            return say(lang, "help.missing", name=name)
        return say(lang, "errors.at_field", field=name, cause=_expected(param.type, lang))
    return say(lang, "help.wrong_arguments")


def _expected(kind: click.ParamType[Any], lang: Lang) -> str:
    if isinstance(kind, click.Choice):
        return say(lang, "errors.choose_from", names=", ".join(map(str, kind.choices)))
    if isinstance(kind, click.IntRange):
        return say(lang, "help.number_between", low=kind.min, high=kind.max)
    return say(lang, "invalid.int_type" if kind is click.INT else "invalid.other")
