"""The flags of the module "Dorman Lakely's Critical Hit & Fumble Tables", as its version 1.4 plays them.

The module is for dnd5e, so its conditions and its saves are those of the built-in pack `d20`.
"""

import re
from typing import Any

from pydantic import ValidationError

from pifia.importing.drafts import Carried, Draft, Source
from pifia.importing.readers.flags import flags_of
from pifia.importing.readers.flags.dorman_effects import Effect, Translator, UnknownValueError
from pifia_schemas.lang import Message
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.values import range_text

MODULE = "dorman-lakelys-crit-fumble-tables"

# Its source files have no flags on the table, but they and the world's copies are named alike.
_TITLE = re.compile(r"tier ?([1-4])[ -](melee|ranged|spell)[ -](crit|fumble)", re.IGNORECASE)
_LEVELS = {
    "1": ["@attacker.level <= 4"],
    "2": ["@attacker.level >= 5", "@attacker.level <= 8"],
    "3": ["@attacker.level >= 9", "@attacker.level <= 12"],
    "4": ["@attacker.level >= 13"],
}
_SPELL = "weapon.tag.spell"
_LONGEST_QUOTE = 40


def restore(draft: Draft, table: dict[str, Any], source: Source) -> None:
    """Gives a draft the steps that its flags ask for. Its rows must be the table's results, in order."""
    effects = [flags_of(result, MODULE) for result in table["results"]]
    if not any(effects):
        return
    tier, attack, outcome = _kind(draft.name, flags_of(table, MODULE))
    translator = Translator(outcome)
    for row, flags in zip(draft.rows, effects, strict=True):
        steps, problems = _steps(flags, translator) if flags else ([], [])
        row.mechanics = {"steps": steps} if steps else {}
        totals = range_text(range(row.span.start, row.span.end + 1))
        for problem in problems:
            source.tell(Message("carrying.in_row", table=draft.name, row=totals, message=problem))
    draft.carried = Carried(needs=translator.needs(), only_named=translator.standard)
    if outcome:
        draft.carried.use, draft.carried.when_shared = _use(tier, attack, outcome)


def _kind(title: str, flags: dict[str, Any]) -> tuple[str, str, str]:
    """The table's tier, attack and outcome, or three empty texts if nothing says."""
    said = [flags.get(key) for key in ("tier", "attackType", "resultType")]
    flagged = "tier{}-{}-{}".format(*said) if all(isinstance(part, str | int) for part in said) else ""
    found = _TITLE.match(flagged) or _TITLE.match(title)
    return (found[1], found[2].lower(), found[3].lower()) if found else ("", "", "")


def _use(tier: str, attack: str, outcome: str) -> tuple[Document, Document]:
    """When the table is rolled, and what else must hold if others of the module's are imported with it."""
    kind, who = ("critical", "target") if outcome == "crit" else ("fumble", "attacker")
    if attack == "spell":
        return {"who": who, "on": [f"melee-{kind}", f"ranged-{kind}"], "if": [_SPELL]}, {"all": _LEVELS[tier]}
    return {"who": who, "on": [f"{attack}-{kind}"]}, {"all": _LEVELS[tier], "unless": [_SPELL]}


def _steps(flags: dict[str, Any], translator: Translator) -> tuple[list[Document], list[Message]]:
    """One result's steps, and what the GM must be told of them."""
    try:
        effect = Effect.model_validate(flags)
        steps, problems = translator.translate(effect)
    except ValidationError as error:
        return [], [Message("carrying.flag_unknown", flag=error.errors()[0]["loc"][0])]
    except UnknownValueError as error:
        return [], [Message("carrying.flag_unknown", flag=error.flag)]
    others = [ascii(name)[1:-1][:_LONGEST_QUOTE] for name in effect.model_extra or {}]
    return steps, problems + [Message("carrying.flag_ignored", flag=name) for name in others[:3]]
