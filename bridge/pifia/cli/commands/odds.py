from typing import Any

import click

from pifia.cli.grids import draw
from pifia.cli.scratch import Scratch, with_scratch_world
from pifia.cli.terminal import Terminal
from pifia.cli.usage import NUMBER, Command, named_number
from pifia_schemas.console import Fraction
from pifia_schemas.formulas.damage import typed_damage
from pifia_schemas.lang import say
from pifia_schemas.trying import DuelOdds, Harm


@click.command("odds", cls=Command, help="help.odds")
@click.argument("table_ids", metavar="[TABLE]...", nargs=-1)
@click.option("--damage", default="1d8", metavar="DICE", help="help.damage")
@click.option("--hp", type=NUMBER, default=20, metavar="N", help="help.hp")
@click.option("--max-hp", type=click.IntRange(0, 1_000_000), metavar="N", help="help.max_hp")
@click.option("--attribute", "attributes", multiple=True, metavar="NAME=N", help="help.attribute")
@click.option("--other", "other_attributes", multiple=True, metavar="NAME=N", help="help.other_attribute")
@click.option("--other-hp", type=NUMBER, default=20, metavar="N", help="reference.help_other_hp")
@click.option(
    "--other-max-hp", type=click.IntRange(0, 1_000_000), metavar="N", help="reference.help_other_max_hp"
)
@click.option("--other-tag", "other_tags", multiple=True, metavar="TAG", help="reference.help_other_tag")
@click.option("--weapon-tag", "weapon_tags", multiple=True, metavar="TAG", help="help.weapon_tag")
@click.option("--natural", type=NUMBER, metavar="N", help="help.natural")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="help.tag")
@click.option("--magical", is_flag=True, help="help.magical")
@click.option("--thrown", is_flag=True, help="help.thrown")
@click.option("--hands-full", is_flag=True, help="help.hands_full")
@click.option("--json", "as_json", is_flag=True, help="help.json")
@with_scratch_world
@click.pass_obj
def command(
    terminal: Terminal, /, game: Scratch, table_ids: tuple[str, ...], as_json: bool, **given: Any
) -> None:
    given |= {name: dict(map(named_number, given[name])) for name in ("attributes", "other_attributes")}
    given |= {name: list(given[name]) for name in ("tags", "weapon_tags")}
    given["damage"] = typed_damage(given["damage"]).text
    hp, max_hp, tags = (given.pop(f"other_{name}") for name in ("hp", "max_hp", "tags"))
    given["other"] = _other(hp, max_hp, tags, given["hands_full"])
    if not (table_ids or game.pack.tables or as_json):
        terminal.say("no_tables")
    for table_id in table_ids or game.pack.tables:
        odds, view = game.call("odds", table=table_id, **given), game.call("table", table=table_id)
        if as_json:
            print(odds.model_dump_json())
            continue
        chance = terminal.text("heading_chance")
        rows = [[row.range, row.mechanics or row.text, *_shown(row.chance)] for row in view.rows]
        draw(view.name, [view.roll, terminal.text("heading_effects"), chance, "%"], rows)
        _print_figures(terminal, odds, game.pack.tables[table_id].who, given)
        terminal.print("".join(f"{line}\n" for line in (view.rules, *odds.left_out) if line))


def _other(hp: int, max_hp: int | None, tags: tuple[str, ...], hands_full: bool) -> dict[str, object]:
    max_hp = max(0, hp) if max_hp is None else max_hp
    return {"hp": hp, "max_hp": max_hp, "tags": list(tags), "hands_full": hands_full}


def _print_figures(terminal: Terminal, odds: DuelOdds, subject: str, given: dict[str, Any]) -> None:
    """The figures name their token whenever it is not only the table's own subject that is harmed."""
    others = [terminal.text(harm.who) for harm in odds.harm if harm.who != subject]

    def of(harm: Harm, figure: str) -> str:
        named = say(terminal.lang, "reference.odds_of", who=terminal.text(harm.who), figure=figure)
        return named if others else figure

    outcomes = [
        [of(harm, terminal.text(key)), *_shown(chance)]
        for harm in odds.harm
        for key, chance in (("odds_death", harm.death), ("odds_down", harm.down))
    ]
    outcomes += ([outcome.text, *_shown(outcome.chance)] for outcome in odds.outcomes)
    outcomes += ([terminal.text("odds_open", question=o.text), *_shown(o.chance)] for o in odds.open)
    title = terminal.text("odds_for", damage=given["damage"], hp=given["hp"])
    if others:
        title = say(
            terminal.lang, "reference.odds_other_hp", title=title, who=others[0], hp=given["other"]["hp"]
        )
    draw(title, [terminal.text("heading_outcome"), terminal.text("heading_chance"), "%"], outcomes)
    for harm in odds.harm:
        exact, value = _shown(harm.damage)[0], f"{harm.damage.value:.2f}"
        terminal.print(of(harm, terminal.text("odds_damage", exact=exact, value=value)))


def _shown(chance: Fraction | None) -> list[str]:
    if chance is None:
        return ["?", "?"]
    # With exploding dice the exact fraction can run to hundreds of digits. `--json` always has it.
    return [chance.exact if len(chance.exact) <= 24 else "…", f"{100 * chance.value:.1f}"]
