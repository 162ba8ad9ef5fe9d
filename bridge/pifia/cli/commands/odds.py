from collections import deque
from contextlib import closing
from typing import Any

import click

from pifia.cli.grids import draw
from pifia.cli.terminal import Terminal
from pifia.cli.usage import NUMBER, Command, named_number, with_pack
from pifia.rules.odds import Tally
from pifia.store import Journal, WorldStore
from pifia_schemas.console import Fraction, OddsQuery
from pifia_schemas.dice import parse
from pifia_schemas.pack import Pack
from pifia_schemas.protocol import read_params
from pifia_schemas.text.views import table_view


@click.command("odds", cls=Command, help="help.odds")
@click.argument("table_ids", metavar="[TABLE]...", nargs=-1)
@click.option("--damage", default="1d8", metavar="DICE", help="help.damage")
@click.option("--hp", type=NUMBER, default=20, metavar="N", help="help.hp")
@click.option("--max-hp", type=click.IntRange(0, 1_000_000), metavar="N", help="help.max_hp")
@click.option("--attribute", "attributes", multiple=True, metavar="NAME=N", help="help.attribute")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="help.tag")
@click.option("--magical", is_flag=True, help="help.magical")
@click.option("--thrown", is_flag=True, help="help.thrown")
@click.option("--hands-full", is_flag=True, help="help.hands_full")
@click.option("--json", "as_json", is_flag=True, help="help.json")
@with_pack
@click.pass_obj
def command(
    terminal: Terminal, /, pack: Pack, table_ids: tuple[str, ...], as_json: bool, **given: Any
) -> None:
    given |= {"attributes": dict(map(named_number, given["attributes"])), "tags": list(given["tags"])}
    given["damage"] = parse(given["damage"]).text
    for table_id in table_ids or pack.tables:
        query = read_params(OddsQuery, {"table": table_id, **given})
        with closing(Journal.in_memory()) as journal:
            tally = Tally(pack, WorldStore(journal, "odds"), query, terminal.lang)
            deque(tally, maxlen=0)
        odds, view = tally.odds(), table_view(pack, table_id, terminal.lang)
        if as_json:
            print(odds.model_dump_json())
            continue
        chance = terminal.text("heading_chance")
        rows = [[row.range, row.mechanics or row.text, *_shown(row.chance)] for row in view.rows]
        draw(view.name, [view.roll, terminal.text("heading_effects"), chance, "%"], rows)
        outcomes = [
            [terminal.text("odds_death"), *_shown(odds.death)],
            [terminal.text("odds_down"), *_shown(odds.down)],
            *([outcome.text, *_shown(outcome.chance)] for outcome in odds.outcomes),
            *([terminal.text("odds_open", question=o.text), *_shown(o.chance)] for o in odds.open),
        ]
        title = terminal.text("odds_for", damage=query.damage, hp=query.hp)
        draw(title, [terminal.text("heading_outcome"), chance, "%"], outcomes)
        terminal.say("odds_damage", exact=odds.damage.exact, value=f"{odds.damage.value:.2f}")
        terminal.print()


def _shown(chance: Fraction) -> list[str]:
    return [chance.exact, f"{100 * chance.value:.1f}"]
