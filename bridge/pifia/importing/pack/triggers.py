"""When an imported table is rolled, and on whom it acts.

A title takes the weapon buttons only if Pifia knows every word of it. Any other word may narrow the table
to something else, as in "Spell fumbles", and no list of such words would be complete.
"""

import re
from collections import defaultdict
from dataclasses import dataclass

from pifia.importing.drafts import abridged
from pifia.importing.notation.words import folded
from pifia.importing.pack.finishing import Finished
from pifia_schemas.lang import Message
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.tables import TRIGGERS
from pifia_schemas.text.parts import listed

_FAILURE = r"fail(?:s|ures?)?|miss(?:es)?|mishaps?|fallos?|fallas?|fracasos?|errore?s?"
_CRITICAL = r"crits?|criticals?|critic[oa]s?"
# A "critical failure" is a fumble, so fumbles are taken out of a title first.
_OUTCOMES = {
    "fumble": (
        rf"(?:{_CRITICAL}) (?:{_FAILURE}|fumbles?)|(?:{_FAILURE}|pifias?) (?:{_CRITICAL})|fumbles?|pifias?"
        r"|nat(?:ural)? ?1s?|1 natural"
    ),
    "critical": rf"{_CRITICAL}|nat(?:ural)? ?20s?|20 natural",
}
_ATTACKS = {
    "melee": r"mele+|cuerpo a cuerpo|close combat|hand to hand|cac",
    "ranged": r"ranged?|missiles?|(?:cross)?bows?|archery|shooting|arcos?|ballestas?|proyectil(?:es)?"
    r"|distancia|disparos?",
}
_WEAPONS = r"weapons?|attacks?|combat|armas?|ataques?|combate"
_NO_NAME = r"tables?|charts?|tablas?|effects?|results?|efectos?|resultados?|de|of|the|la"
_PLAIN_WORDS = (
    rf"{_WEAPONS}|{_NO_NAME}|hits?|strikes?|blows?|golpes?|impactos?|lists?|decks?|listas?"
    r"|outcomes?|roll(?:s|able|table)?|tiradas?|tira"
    r"|house|homebrew|custom|rules?|optional|expanded|revised|revisited|simple|basic|standard|general|generic"
    r"|reglas?|caser[oa]s?|opcional(?:es)?|generales|new|nuev[oa]s?|my|our|mis?|nuestr[oa]s?"
    r"|an?|for|with|in|on|at|and|or|el|l[oa]s|del|en|con|para|por|[yo]"
    r"|dnd|d d|[0-9]\w?e|[0-9]*d[0-9]+|v[0-9]+|[0-9]+"
)
# Under such a heading even plain "Fumbles" are not a weapon's.
_OTHER_ROLLS = (
    r"spell\w*|magic\w*|casting|sorcery|psionics?|skills?|saves|saving|crafting|social|vehicles?"
    r"|hechi\w+|conjuros?|magia|habilidad(?:es)?|salvacion(?:es)?|vehiculos?"
)
_MOST_TABLES_NAMED = 8


@dataclass(frozen=True)
class Meaning:
    """What a table's title says that it is for."""

    outcome: str | None = None
    """`critical` or `fumble`, if it names one of them alone."""
    triggers: tuple[str, ...] = ()
    """The attacks that it seems to be for."""
    doubtful: bool = False
    """Whether it hints at a critical or a fumble, but may well be for something else."""


def meaning_of(table: Finished) -> Meaning:
    """Reads the title. One that names no outcome, such as "Melee", borrows that of a heading above it."""
    title = _words(table.table_id if table.table_id in TRIGGERS else table.name)
    above = [_words(heading) for heading in table.headings]
    outcomes, rest = _take_outcomes(title)
    is_vague = False
    if not outcomes and _has(_FAILURE + "|failed|fallid[oa]s?", title):
        # "Melee mishaps" are fumbles, but "Mishaps" may be anything.
        if not _has("|".join([_WEAPONS, *_ATTACKS.values()]), title):
            return Meaning(doubtful=True)
        outcomes, rest = ["fumble"], _without(_FAILURE, title)
    elif not outcomes:
        outcomes, more = next((found for found in map(_take_outcomes, above) if found[0]), ([], ""))
        rest = f"{title} , {more}"
        is_vague = not _attacks_in(title) and bool(_without(_NO_NAME, title).strip())
    if not outcomes:
        return Meaning()
    if len(outcomes) > 1 or (outcomes == ["critical"] and _has(_FAILURE, rest)):
        return Meaning(doubtful=True)
    if any(_has(_OTHER_ROLLS, text) for text in [title, *above[:1]]):
        return Meaning(outcomes[0], doubtful=True)
    attacks = _attacks_in(rest) or next(filter(None, map(_attacks_in, above[:1])), list(_ATTACKS))
    unknown = _without("|".join([*_ATTACKS.values(), _PLAIN_WORDS]), rest).strip(" ,")
    return Meaning(outcomes[0], tuple(f"{each}-{outcomes[0]}" for each in attacks), is_vague or bool(unknown))


def decide_uses(tables: list[Finished], notices: list[Message]) -> list[Document]:
    """Each table's `on`, `who` and guards: those that it carries as data, or else those of its title.

    A title that is doubtful, or whose attack another table claims too, binds nothing, and a notice says so.
    """
    meanings = [meaning_of(table) for table in tables]
    claims = defaultdict[str, list[str]](list)
    for table, meaning in zip(tables, meanings, strict=True):
        for trigger in _claimed(table, meaning):
            claims[trigger].append(table.name)
    uses: list[Document] = []
    doubtful: list[str] = []
    contested = defaultdict[str, list[str]](list)
    for table, meaning in zip(tables, meanings, strict=True):
        if "on" in table.carried.use:
            uses.append(table.carried.use)
            continue
        # A critical befalls whoever was hit, and a fumble whoever attacked.
        use: Document = {"who": "target"} if meaning.outcome == "critical" else {}
        wanted = _claimed(table, meaning)
        shared = [trigger for trigger in wanted if len(claims[trigger]) > 1]
        if meaning.doubtful:
            doubtful.append(table.name)
        elif shared:
            contested.update({trigger: claims[trigger] for trigger in shared})
        elif wanted:
            use = {"on": wanted, "who": "attacker"} | use
            attacks = listed([_said(trigger) for trigger in wanted])
            notices.append(Message("importing.used_for", table=table.name, attack=attacks))
        uses.append(use | table.carried.use)
    if doubtful:
        notices.append(Message("importing.use_unsure", tables=_listed(doubtful)))
    notices += [
        Message("importing.use_contested", tables=_listed(names), attack=_said(trigger))
        for trigger, names in contested.items()
    ]
    return uses


def _claimed(table: Finished, meaning: Meaning) -> list[str]:
    """The triggers that a table wants for itself. One with guards leaves room for another."""
    use = table.carried.use
    if "on" not in use:
        return [] if meaning.doubtful or table.is_a_guess else list(meaning.triggers)
    is_guarded = any(use.get(key) for key in ("if", "all", "unless"))
    return use["on"] if isinstance(use["on"], list) and not is_guarded else []


def _take_outcomes(words: str) -> tuple[list[str], str]:
    """The outcomes that the words name, and the words that are left."""
    found = []
    for outcome, pattern in _OUTCOMES.items():
        if _has(pattern, words):
            found.append(outcome)
            words = _without(pattern, words)
    return found, words


def _attacks_in(words: str) -> list[str]:
    return [attack for attack, pattern in _ATTACKS.items() if _has(pattern, words)]


def _words(title: str) -> str:
    """The title's words alone, which a file's name may have run together, as in `MeleeFumbles`."""
    return " ".join(re.findall(r"[^\W_]+", folded(re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", title))))


def _has(pattern: str, words: str) -> bool:
    return bool(re.search(rf"\b(?:{pattern})\b", words))


def _without(pattern: str, words: str) -> str:
    return re.sub(rf"\b(?:{pattern})\b", "", words)


def _said(trigger: str) -> Message:
    return Message(f"web.{trigger.replace('-', '_')}")


def _listed(names: list[str]) -> str:
    return abridged([f"“{name}”" for name in names[: _MOST_TABLES_NAMED + 1]], _MOST_TABLES_NAMED)
