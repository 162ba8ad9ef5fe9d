from contextlib import closing

import click

from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import NUMBER, Group, with_pack
from pifia.rules import board
from pifia.store import Journal, WorldStore
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import AimQuery, MovementQuery, SupportQuery, read_params
from pifia_schemas.text.reference import sheets

_NEGATIVES = {"ignore_unknown_options": True}


@click.group("board", cls=Group, help="help.board")
def command() -> None:
    pass


@command.command(help="help.board_rules")
@with_pack
@click.pass_obj
def rules(terminal: Terminal, pack: Pack) -> None:
    for sheet in sheets(pack, terminal.lang):
        draw(sheet.title, sheet.headings, sheet.rows)


@command.command(help="help.movement", context_settings=_NEGATIVES)
@click.argument("agility", type=NUMBER)
@with_pack
@click.pass_obj
def movement(terminal: Terminal, agility: int, pack: Pack) -> None:
    result = board.movement(pack, MovementQuery(agility=agility))
    terminal.say("movement", cells=result.cells, with_action=result.cells_with_action)
    if result.extrapolated:
        terminal.say("extrapolated")


@command.command(help="help.aim", context_settings=_NEGATIVES)
@click.argument("aim", type=NUMBER)
@click.argument("distance", type=click.IntRange(1, 1_000_000))
@click.option("--target-agility", type=NUMBER, metavar="N", help="help.target_agility")
@with_pack
@click.pass_obj
def aim(terminal: Terminal, aim: int, distance: int, target_agility: int | None, pack: Pack) -> None:
    query = AimQuery(aim=aim, distance=distance, target_agility=target_agility)
    terminal.say("aim", aim=board.aim(pack, query).aim)


@command.command(help="help.support", context_settings=_NEGATIVES)
@click.argument("armours", metavar="ARMOUR...", type=NUMBER, nargs=-1, required=True)
@with_pack
@click.pass_obj
def support(terminal: Terminal, armours: tuple[int, ...], pack: Pack) -> None:
    attribute = pack.board.support.attribute if pack.board.support else ""
    tokens = [
        {"id": str(number), "side": "ours", "x": 0, "y": 0, "attributes": {attribute: armour}}
        for number, armour in enumerate([0, *armours])
    ]
    with closing(Journal.in_memory()) as journal:
        query = read_params(SupportQuery, {"token": "0", "tokens": tokens})
        terminal.say("support", bonus=board.support(pack, WorldStore(journal, "terminal"), query).bonus)
