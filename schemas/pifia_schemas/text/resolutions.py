"""Resolutions as plain text."""

from collections.abc import Sequence

from pifia_schemas.effects import Effect, HpEffect, Resolution, Roll
from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.text.plain import one_line
from pifia_schemas.text.summary import roll_names


def dice_line(rolls: list[Roll], pack: Pack, lang: Lang) -> str:
    """Such as `table 2d6 [4, 6] = 10 · damage = 7`."""

    names = roll_names(pack, lang)

    def shown(roll: Roll) -> str:
        name = roll_name(roll.name, names)
        formula = (roll.formula or "").replace("1d6*10+1d6", "d66")
        return f"{name} {formula} {roll.dice} = {roll.total}" if roll.dice else f"{name} = {roll.total}"

    return " · ".join(map(shown, rolls))


def roll_name(name: str, names: dict[str, str]) -> str:
    """`turns_2` is the words for `turns`, and then 2."""
    if name in names:
        return names[name]
    base, _, suffix = name.rpartition("_")
    return f"{roll_name(base, names)} {names.get(suffix, suffix)}" if base else name


def for_the_gm(effect: Effect, lang: Lang) -> str:
    if isinstance(effect, HpEffect) and effect.before is not None:
        return say(lang, "play.hp_totals", text=effect.text, before=effect.before, after=effect.after)
    return effect.text


def in_full(resolution: Resolution, pack: Pack, lang: Lang, earlier: Sequence[Resolution]) -> str:
    """Everything but the questions. An answer leaves out what the earlier parts of its event have said."""
    parts = [part for part in earlier if resolution.parent and resolution.parent in (part.id, part.parent)]
    said = {line for part in parts for line in part.text.split("\n")}
    lines = [] if parts and parts[-1].title == resolution.title else [resolution.title]
    lines += [f"  {line}" for line in resolution.text.split("\n") if line not in said]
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
