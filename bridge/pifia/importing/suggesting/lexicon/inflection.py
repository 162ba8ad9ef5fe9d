"""The forms of a word. Each comes with the tags that its ending gives it."""

import re
from collections.abc import Iterator

from pifia_schemas.lang import Lang

Form = tuple[str, tuple[str, ...]]

_SPANISH_ENDING = re.compile("(?:[ai]miento|[ai]?cion|[ai]d[oa]|[oae])s?$")
_ENGLISH_ENDING = re.compile("(?:ed|ing|ness|ion|e)$")
_SHORTEST_STEM = 3


def conjugated(verb: str, lang: Lang) -> Iterator[Form]:
    """A verb's regular forms. Spanish ones tell their subject, which is `second` or `third` person."""
    if lang == "en":
        stem = verb.removesuffix("e")
        plural = "es" if verb.endswith(("s", "sh", "ch")) else "s"
        yield from ((form, ()) for form in (verb, verb + plural, f"{stem}ed", f"{stem}ing"))
        return
    infinitive, _, stressed = verb.partition("/")
    stem = infinitive[:-2]
    present = stressed or stem
    gerund = "ando" if infinitive.endswith("ar") else "yendo" if stem.endswith("a") else "iendo"
    yield infinitive, ()
    yield stem + gerund, ()
    # "De" and "des" are far commoner as other words than as the subjunctive of "dar".
    endings = [f"{present}a", f"{infinitive}a", *([f"{present}e"] if len(present) > 1 else [])]
    for form in endings:
        yield form, ("third",)
        yield f"{form}n", ("third",)
        yield f"{form}s", ("second",)


def adjectives(name: str, lang: Lang) -> list[str]:
    """How somebody is said to bear the condition of this one-word name, as "helado" is for "Helamiento"."""
    stem = _stem(name, lang)
    if not stem:
        return []
    if lang == "en":
        return [f"{stem}ed"]
    endings = ["ad", "id", *([""] if name[-1] in "oa" and name[:-1] == stem else [])]
    return [stem + ending + gender for ending in endings for gender in "oa"]


def verbs(name: str, lang: Lang) -> Iterator[Form]:
    """The verb that puts it on, as "hexes" is for "Hexed"."""
    stem = _stem(name, lang)
    if stem and lang == "es":
        yield from conjugated(f"{stem}ar", lang)
        yield from conjugated(f"{stem}ir", lang)
    elif stem:
        single = stem[:-1] if stem[-1] == stem[-2] else stem
        yield from (
            (form, ()) for form in (stem, single, f"{single}s", f"{stem}e", f"{stem}es", f"{stem}ing")
        )


def numbers(noun: str) -> set[str]:
    """A noun's singular and plural, among other forms that don't exist and so do no harm."""
    singulars = {noun, noun.removesuffix("s"), noun.removesuffix("es"), re.sub("ies$", "y", noun)}
    return singulars | {f"{noun}s", f"{noun}es", re.sub("y$", "ies", noun)}


def _stem(name: str, lang: Lang) -> str:
    stem = (_SPANISH_ENDING if lang == "es" else _ENGLISH_ENDING).sub("", name)
    return stem if len(stem) >= _SHORTEST_STEM else ""
