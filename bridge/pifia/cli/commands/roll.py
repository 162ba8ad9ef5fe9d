import sys
from typing import Any

import click

from pifia.cli.scratch import Scratch, with_scratch_world
from pifia.cli.terminal import Terminal
from pifia.cli.usage import INTEGER, NUMBER, Command, named_number, seed_option
from pifia_schemas.effects import Question, Resolution
from pifia_schemas.errors import InvalidError
from pifia_schemas.events import Answer
from pifia_schemas.formulas.damage import typed_damage
from pifia_schemas.pack import Pack
from pifia_schemas.text.resolutions import in_full

_YES, _NO = {"y", "yes", "s", "si", "sí", "true"}, {"n", "no", "false"}


@click.command("roll", cls=Command, help="help.roll")
@click.argument("table")
@click.option("--damage", metavar="DICE", help="help.damage")
@click.option("--hp", type=NUMBER, metavar="N", help="help.hp")
@click.option("--max-hp", type=click.IntRange(0, 1_000_000), metavar="N", help="help.max_hp")
@click.option("--tag", "tags", multiple=True, metavar="TAG", help="help.tag")
@click.option("--attribute", "attributes", multiple=True, metavar="NAME=N", help="help.attribute")
@click.option("--weapon-tag", "weapon_tags", multiple=True, metavar="TAG", help="help.weapon_tag")
@click.option("--row", type=NUMBER, metavar="N", help="help.row")
@click.option("--rolled", multiple=True, metavar="NAME=N", help="help.rolled")
@click.option("--json", "as_json", is_flag=True, help="help.json")
@with_scratch_world
@seed_option
@click.pass_obj
def command(terminal: Terminal, /, table: str, as_json: bool, game: Scratch, **given: Any) -> None:
    parts = [game.call("roll", **_event(terminal, game.pack, table, **given))]
    while True:
        if not as_json and (text := in_full(parts[-1], game.pack, terminal.lang, parts[:-1])):
            terminal.print(text)
        answer = _next_answer(terminal, game, f"answer-{len(parts)}")
        if answer is None:
            break
        parts.append(answer)
    unanswered = game.questions()
    if as_json:
        print(_as_one(parts, unanswered).model_dump_json(indent=2))
    elif unanswered:
        terminal.say("unanswered", questions=" ".join(question.text for question in unanswered))


def _event(
    terminal: Terminal,
    pack: Pack,
    table: str,
    *,
    damage: str | None,
    hp: int | None,
    max_hp: int | None,
    tags: tuple[str, ...],
    attributes: tuple[str, ...],
    weapon_tags: tuple[str, ...],
    row: int | None,
    rolled: tuple[str, ...],
) -> dict[str, Any]:
    # The bystander has no side or position, so rows that look for a third party ask the GM.
    tokens: dict[str, dict[str, Any]] = {
        role: {"id": role, "name": terminal.text(role), "side": side}
        for role, side in (("attacker", "ours"), ("target", "theirs"), ("bystander", None))
    }
    tokens[pack.table(table).who] |= {
        "hp": hp,
        "max_hp": max_hp,
        "tags": list(tags),
        "attributes": dict(map(named_number, attributes)),
    }
    rolls = dict(map(named_number, rolled)) | ({} if row is None else {"table": row})
    return {
        "event_id": "roll",
        "table": table,
        "attacker": "attacker",
        "target": "target",
        "tokens": list(tokens.values()),
        "weapon": {
            "damage": None if damage is None else typed_damage(damage).text,
            "tags": list(weapon_tags),
        },
        "rolls": rolls,
    }


def _next_answer(terminal: Terminal, game: Scratch, event_id: str) -> Resolution | None:
    """Asks the oldest open question. None when there is none, or nobody is there to answer."""
    for question in game.questions()[:1]:
        while True:
            terminal.warn(f"? {question.text} ({_choices(terminal, question)}) ", end="")
            if not (line := sys.stdin and sys.stdin.readline()):
                terminal.warn("")
                return None
            typed = line.strip().lower()
            value = _value(question, typed) if typed else None
            try:
                answer: Resolution = game.call(
                    "answer", event_id=event_id, question=question.id, value=value, skip=not typed
                )
                return answer
            except InvalidError:
                terminal.warn(terminal.text("not_understood"))
    return None


def _choices(terminal: Terminal, question: Question) -> str:
    options = "".join(f"{number} = {label}, " for number, label in enumerate(question.labels or [], 1))
    return terminal.text(f"answer_{question.type}", options=options)


def _value(question: Question, typed: str) -> Answer:
    """What the GM meant, or else what they typed, for the rules to refuse."""
    if INTEGER.fullmatch(typed):
        numbered: dict[int, Answer] = {0: False, **dict(enumerate(question.options or [], 1))}
        return numbered.get(int(typed), typed) if question.options else int(typed)
    return True if typed in _YES else False if typed in _NO else typed


def _as_one(parts: list[Resolution], unanswered: list[Question]) -> Resolution:
    lines = dict.fromkeys(line for part in parts for line in part.text.split("\n"))
    whole = {
        "at": None,  # Nothing is recorded, and a seed must give the same output each time.
        "text": "\n".join(lines),
        **parts[-1].model_dump(include={"title", "table", "row", "redirected_to"}),
        "notes": [note for part in parts for note in part.notes],
        "warnings": [warning for part in parts for warning in part.warnings],
        "rolls": [roll for part in parts for roll in part.rolls],
        "effects": [effect for part in parts for effect in part.effects],
        "questions": unanswered,
    }
    return parts[0].model_copy(update=whole)
