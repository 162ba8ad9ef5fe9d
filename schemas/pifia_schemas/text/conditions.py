"""What a condition means, in words."""

from collections.abc import Iterator, Mapping, Sequence

from pifia_schemas.lang import Lang, say
from pifia_schemas.pack import Pack
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.text.describe import Describer
from pifia_schemas.text.phrases import listed


def for_conditions(pack: Pack, lang: Lang) -> Describer:
    return Describer(pack, lang, "target", roles="condition_")


def condition_rules(pack: Pack, condition: Condition, lang: Lang, *, in_full: bool = False) -> str:
    """`in_full` is for the reference sheet, which says even what a `terse` condition leaves out."""
    words, sentences = for_conditions(pack, lang), []
    if blocked := [say(lang, f"describe.to_{ability}") for ability in condition.blocks]:
        sentences.append(say(lang, "describe.cannot", what=listed(lang, blocked, "nor")))
    rolls = (condition.advantage, condition.disadvantage) if in_full or not condition.terse else ([], [])
    sentences += roll_effects(pack, lang, condition.modifiers, *rolls)
    if condition.merges:
        sentences.append(words.say(f"stacks_{condition.stacks}"))
    sentences += [words.say(key, steps=words.branch(steps, None)) for key, steps in condition.hooks().items()]
    if recovery := condition.recovery:
        goal = words.formula(recovery.at_least)
        at_least = goal if isinstance(recovery.at_least, int) else f"({goal})"
        sentences.append(words.say("recovery", roll=words.formula(recovery.roll), at_least=at_least))
    if condition.note:
        sentences.append(condition.note.say(lang))
    return " ".join(sentences)


def roll_effects(
    pack: Pack,
    lang: Lang,
    modifiers: Mapping[str, int | str],
    advantage: Sequence[str],
    disadvantage: Sequence[str],
) -> Iterator[str]:
    words = for_conditions(pack, lang)
    names = {
        name: words.say(f"label_{name}") if name in ("hp", "max_hp") else words.label(name)
        for name in modifiers
    }
    if modifiers:
        yield words.say(
            "modifiers", changes=", ".join(f"{names[n]} {words.signed(m)}" for n, m in modifiers.items())
        )
    for key, rolls in (("advantage", advantage), ("disadvantage", disadvantage)):
        if rolls:
            yield words.say(key, rolls=", ".join(map(words.label, rolls)))
