"""Lists the release's public Python names, and its commands' flags."""

import inspect
import pkgutil
from importlib import import_module

import click

import pifia.cli
from tests.released.surface import parameters

PACKAGES = ["pifia", "pifia_schemas", "pifia_exporters"]
MODELS_IN = [f"pifia_schemas.{name}" for name in ("events", "effects", "tokens", "protocol", "dice")]
OTHERS = [
    *(f"pifia.world:{name}" for name in ("Publish", "dice", "Client", "Worlds", "World")),
    *(f"pifia_schemas.dice:{name}" for name in ("parse", "Die", "Dice")),
    "pifia_schemas.effects:Effect",
    "pifia_schemas.events:AnyEvent",
    "pifia.cli:main",
    "pifia.server.pairing:Pairing",  # A Bridge can't be made without one.
]
# pydantic's own setting, and the server's own way to commit, whose class is not public.
NOT_PROMISED = {"model_config", "commits"}


def python_names():
    """Each `module:name` or `module:name.member`, with its parameters if it can be called."""
    found = {}
    for path in sorted({*_exported(), *_models(), *OTHERS}):
        value = pkgutil.resolve_name(path)
        found[path] = parameters(value) if inspect.isroutine(value) or inspect.isclass(value) else None
        for name in _members(value) if inspect.isclass(value) else []:
            member = getattr(value, name)
            is_method = inspect.isfunction(member) or inspect.ismethod(member)
            found[f"{path}.{name}"] = parameters(member) if is_method else None
    return found


def _exported():
    for top in PACKAGES:
        inside = pkgutil.walk_packages(import_module(top).__path__, f"{top}.")
        for package in [top, *(module.name for module in inside if module.ispkg)]:
            yield from (f"{package}:{name}" for name in getattr(import_module(package), "__all__", []))


def _models():
    for module in MODELS_IN:
        for name, value in inspect.getmembers(import_module(module), inspect.isclass):
            if value.__module__ == module and not name.startswith("_"):
                yield f"{module}:{name}"


def _members(cls):
    """Its own methods, properties and constants. Fields are pinned as its constructor's parameters."""
    ours = [base for base in cls.__mro__ if base.__module__.startswith("pifia")]
    names = {name for base in ours for name in vars(base) if not name.startswith("_")}
    return sorted(names - NOT_PROMISED - {*parameters(cls)["named"]})


def flags(command=pifia.cli.pifia, words=()):
    """Each command's options, written as a user could type them."""
    context = click.Context(command)
    options = [param for param in command.params if isinstance(param, click.Option)]
    found = {" ".join(words): [_typed(option, flag) for option in options for flag in option.opts]}
    for name in command.list_commands(context) if isinstance(command, click.Group) else []:
        found |= flags(command.get_command(context, name), (*words, name))
    return found


def _typed(option, flag):
    return flag if option.is_flag else f"{flag}={getattr(option.type, 'choices', [1])[0]}"
