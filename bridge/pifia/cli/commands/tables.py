import click

from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, with_pack
from pifia_schemas.pack import Pack
from pifia_schemas.text.views import table_view


@click.command("tables", cls=Command, help="help.tables")
@click.argument("table_ids", metavar="[TABLE]...", nargs=-1)
@with_pack
@click.pass_obj
def command(terminal: Terminal, table_ids: tuple[str, ...], pack: Pack) -> None:
    views = {table_id: table_view(pack, table_id, terminal.lang) for table_id in table_ids or pack.tables}
    for table_id, view in views.items():
        headings = [view.roll, terminal.text("heading_text"), terminal.text("heading_effects")]
        draw(
            f"{view.name} ({table_id})", headings, [[row.range, row.text, row.mechanics] for row in view.rows]
        )
