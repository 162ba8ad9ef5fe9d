"""Resolutions as plain text."""

from pifia.cli.terminal import one_line
from pifia_schemas.effects import Resolution, Roll
from pifia_schemas.lang import Lang, catalogue, say
from pifia_schemas.pack import Pack


def dice_line(rolls: list[Roll], pack: Pack, lang: Lang) -> str:
    """Such as `table 2d6 [4, 6] = 10 · damage = 7`."""

    def shown(roll: Roll) -> str:
        known = f"roll_{roll.name}" in catalogue("play")
        name = say(lang, f"play.roll_{roll.name}") if known else pack.label(roll.name, lang)
        return f"{name} {roll.formula} {roll.dice} = {roll.total}" if roll.dice else f"{name} = {roll.total}"

    return " · ".join(map(shown, rolls))


def in_full(resolution: Resolution, pack: Pack, lang: Lang) -> str:
    """Everything but the questions. An answer leaves out what its parent has already said."""
    lines = [] if resolution.parent else [resolution.title]
    lines += [f"  {line}" for line in resolution.text.split("\n")[1 if resolution.parent else 0 :]]
    if resolution.rolls:
        lines.append(f"  ({dice_line(resolution.rolls, pack, lang)})")
    lines += [f"  • {effect.text}" for effect in resolution.effects]
    lines += [f"  ! {warning}" for warning in resolution.warnings]
    return "\n".join(lines)


def in_one_line(resolution: Resolution) -> str:
    said = [effect.text for effect in resolution.effects] or [resolution.text]
    asked = [question.text for question in resolution.questions]
    return one_line(
        f"#{resolution.seq} {resolution.title} — {' '.join([*said, *resolution.warnings, *asked])}"
    )
