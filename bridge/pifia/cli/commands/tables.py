import click

from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import Command, pack_option
from pifia_schemas.describe import Describer
from pifia_schemas.pack import load_pack
from pifia_schemas.pack.values import range_text


@click.command("tables", cls=Command, help="help.tables")
@click.argument("table_ids", metavar="[TABLE]...", nargs=-1)
@pack_option
@click.pass_obj
def command(terminal: Terminal, table_ids: tuple[str, ...], pack: str | None) -> None:
    rules, lang = load_pack(pack), terminal.lang
    for table_id, table in [(table_id, rules.table(table_id)) for table_id in table_ids or rules.tables]:
        describer = Describer(rules, table, lang)
        rows = [
            [range_text(table.ranges[key]), row.say(lang), describer.mechanics(row)]
            for key, row in table.rows.items()
        ]
        headings = [table.roll, terminal.text("heading_text"), terminal.text("heading_effects")]
        draw(f"{table.name.say(lang)} ({table_id})", headings, rows)
