"""Resolutions as plain text."""

from pifia_schemas.effects import Effect, HpEffect, Resolution, Roll
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.plain import one_line
from pifia_schemas.text.summary import roll_names


def dice_line(rolls: list[Roll], pack: Pack, lang: Lang) -> str:
    """Such as `table 2d6 [4, 6] = 10 · damage = 7`."""

    names = roll_names(pack, lang)

    def shown(roll: Roll) -> str:
        name = names.get(roll.name, roll.name)
        return f"{name} {roll.formula} {roll.dice} = {roll.total}" if roll.dice else f"{name} = {roll.total}"

    return " · ".join(map(shown, rolls))


def for_the_gm(effect: Effect, lang: Lang) -> str:
    if isinstance(effect, HpEffect) and effect.before is not None:
        return say(lang, "play.hp_totals", text=effect.text, before=effect.before, after=effect.after)
    return effect.text


def in_full(resolution: Resolution, pack: Pack, lang: Lang) -> str:
    """Everything but the questions. An answer leaves out what its parent has already said."""
    lines = [] if resolution.parent else [resolution.title]
    lines += [f"  {line}" for line in resolution.text.split("\n")[1 if resolution.parent else 0 :]]
    if resolution.rolls:
        lines.append(f"  ({dice_line(resolution.rolls, pack, lang)})")
    lines += [f"  • {for_the_gm(effect, lang)}" for effect in resolution.effects]
    lines += [f"  ! {warning}" for warning in resolution.warnings]
    return "\n".join(lines)


def in_one_line(resolution: Resolution, lang: Lang) -> str:
    said = [for_the_gm(effect, lang) for effect in resolution.effects] or [resolution.text]
    asked = [question.text for question in resolution.questions]
    return one_line(
        f"#{resolution.seq} {resolution.title} — {' '.join([*said, *resolution.warnings, *asked])}"
    )
