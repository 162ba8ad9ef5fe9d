from pathlib import Path

import click

from pifia.app import exporting
from pifia.app.foundry_module import base_address, write_module
from pifia.cli.terminal import Terminal
from pifia.cli.usage import PATH, Decorator, Group, with_pack
from pifia_schemas.lang import say
from pifia_schemas.pack import Pack


def _out_option(default: str) -> Decorator:
    return click.option("--out", type=PATH, default=default, metavar="DIR", help="help.out")


@click.group("export", cls=Group, help="help.export")
def command() -> None:
    pass


@command.command(help="help.export_foundry")
@_out_option("foundry-tables")
@click.option("--generation", type=click.Choice([12, 13, 14]), default=13, help="help.generation")
@click.option("--compendium", is_flag=True, help="help.compendium")
@click.option("--reference", type=PATH, metavar="FILE", help="help.reference")
@with_pack
@click.pass_obj
def foundry(
    terminal: Terminal, out: Path, generation: int, compendium: bool, reference: Path | None, pack: Pack
) -> None:
    written = exporting.write_foundry_tables(
        pack, terminal.lang, out, generation=generation, compendium=compendium, reference=reference
    )
    for file in written:
        terminal.say("wrote", file=file)
    if others := sorted(file.name for file in out.glob("*.json") if file not in written):
        terminal.warn(terminal.text("other_files", folder=out, names=", ".join(others[:10])))
    terminal.print()
    if reference:
        terminal.say("how_to_import_reference")
    terminal.say("how_to_compile" if compendium else "how_to_import", folder=out)


@command.command("foundry-module", help="help.export_foundry_module")
@_out_option(".")
@click.option("--standalone", is_flag=True, help="help.module_standalone")
@click.option("--url", metavar="BASE", help="help.module_url")
@click.pass_obj
def foundry_module(terminal: Terminal, out: Path, standalone: bool, url: str | None) -> None:
    base = None if url is None else base_address(url)
    engine = None
    if standalone:
        from pifia.engine.building import engine_files

        engine = engine_files(lambda step: terminal.warn(step.say(terminal.lang)))
    for file in write_module(out, base=base, engine=engine):
        terminal.say("wrote", file=file)
    terminal.say("how_to_publish_module" if base else "how_to_upload", base=base)


@command.command(help="help.export_roll20")
@_out_option("roll20")
@with_pack
@click.pass_obj
def roll20(terminal: Terminal, out: Path, pack: Pack) -> None:
    exporting.write_roll20(pack, terminal.lang, out)
    terminal.say("wrote", file=out)
    terminal.print()
    terminal.say("roll20_which_file")


@command.command(help="site.help")
@_out_option("pifia-site")
@click.pass_obj
def site(terminal: Terminal, out: Path) -> None:
    from pifia.app.site_folder import write_site
    from pifia.engine.building import engine_files

    engine = engine_files(lambda step: terminal.warn(step.say(terminal.lang)))
    write_site(engine, terminal.lang, out)
    terminal.say("wrote", file=out)
    terminal.print()
    terminal.print(say(terminal.lang, "site.how_to_publish"))
