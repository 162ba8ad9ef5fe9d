import click

from pifia.cli.grids import draw
from pifia.cli.scratch import Scratch, with_scratch_world
from pifia.cli.terminal import Terminal
from pifia.cli.usage import NUMBER, Group

_NEGATIVES = {"ignore_unknown_options": True}


@click.group("board", cls=Group, help="help.board")
def command() -> None:
    pass


@command.command(help="help.board_rules")
@with_scratch_world
@click.pass_obj
def rules(terminal: Terminal, game: Scratch) -> None:
    sheets = game.call("reference").sheets
    if not sheets:
        terminal.say("no_rules")
    for sheet in sheets:
        draw(sheet.title, sheet.headings, sheet.rows)


@command.command(help="help.movement", context_settings=_NEGATIVES)
@click.argument("agility", type=NUMBER)
@with_scratch_world
@click.pass_obj
def movement(terminal: Terminal, agility: int, game: Scratch) -> None:
    result = game.call("movement", agility=agility)
    terminal.say("movement", cells=result.cells, with_action=result.cells_with_action)
    if result.extrapolated:
        terminal.say("extrapolated")


@command.command(help="help.aim", context_settings=_NEGATIVES)
@click.argument("aim", type=NUMBER)
@click.argument("distance", type=click.IntRange(1, 1_000_000))
@click.option("--target-agility", type=NUMBER, metavar="N", help="help.target_agility")
@with_scratch_world
@click.pass_obj
def aim(terminal: Terminal, aim: int, distance: int, target_agility: int | None, game: Scratch) -> None:
    result = game.call("aim", aim=aim, distance=distance, target_agility=target_agility)
    terminal.say("aim", aim=result.aim)


@command.command(help="help.support", context_settings=_NEGATIVES)
@click.argument("armours", metavar="ARMOUR...", type=NUMBER, nargs=-1, required=True)
@with_scratch_world
@click.pass_obj
def support(terminal: Terminal, armours: tuple[int, ...], game: Scratch) -> None:
    rule = game.pack.board.support
    attribute = rule.attribute if rule else ""
    tokens = [
        {"id": str(number), "side": "ours", "x": 0, "y": 0, "attributes": {attribute: armour}}
        for number, armour in enumerate([0, *armours])
    ]
    terminal.say("support", bonus=game.call("support", token="0", tokens=tokens).bonus)
