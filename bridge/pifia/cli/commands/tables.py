import click

from pifia.cli.grids import draw
from pifia.cli.scratch import Scratch, with_scratch_world
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command


@click.command("tables", cls=Command, help="help.tables")
@click.argument("table_ids", metavar="[TABLE]...", nargs=-1)
@with_scratch_world
@click.pass_obj
def command(terminal: Terminal, table_ids: tuple[str, ...], game: Scratch) -> None:
    views = {table_id: game.call("table", table=table_id) for table_id in table_ids or game.pack.tables}
    if not views:
        terminal.say("no_tables")
    for table_id, view in views.items():
        headings = [view.roll, terminal.text("heading_text"), terminal.text("heading_effects")]
        draw(
            f"{view.name} ({table_id})", headings, [[row.range, row.text, row.mechanics] for row in view.rows]
        )
        if view.rules:
            terminal.print(f"{view.rules}\n")
