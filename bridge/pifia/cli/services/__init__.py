"""The methods that need files or the exporters, which the server itself knows nothing of.

Each is a function of its own name in one of these modules, imported only when it is first called.
"""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from pifia.server.bridge import Caller, Service
from pifia_schemas.base import Model
from pifia_schemas.protocol import read_params

if TYPE_CHECKING:
    from pifia.cli.host import Host

_MODULES = {
    "setup": ("worlds", "configure", "roster"),
    "exports": ("rolltables", "export", "install_foundry"),
    "tables": ("table", "reference", "odds"),
    "editing": ("row", "edit_row", "edit_table", "import_tables"),
}


def services(host: "Host") -> dict[str, Service]:
    async def serve(module: str, name: str, caller: Caller, params: dict[str, Any]) -> Model:
        from pifia_schemas.services import SERVICES

        function = getattr(import_module(f"{__name__}.{module}"), name)
        result: Model = await function(host, caller, read_params(SERVICES[name][0], params))
        return result

    return {name: partial(serve, module, name) for module, names in _MODULES.items() for name in names}


def console_files() -> dict[str, bytes]:
    from pifia.console import console_files

    return console_files()
