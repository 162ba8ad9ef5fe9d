"""When an imported table is rolled, and on whom it acts."""

import re
from collections import Counter

from pifia.importing.notation.words import folded
from pifia.importing.pack.finishing import Finished
from pifia_schemas.lang import Message
from pifia_schemas.pack.loading import Document
from pifia_schemas.pack.tables import TRIGGERS

# A "critical failure" is a fumble, so fumbles are tried first.
_OUTCOMES = {"fumble": r"fumble|pifia|fallo|fail|\bmiss(es)?\b|mishap", "critical": r"crit"}
_ATTACKS = {
    "melee": r"melee|mele\b|cuerpo a cuerpo|close combat",
    "ranged": r"range|missile|\bbows?\b|\barcos?\b|proyectil|distancia|disparo",
}


def triggers_of(table: Finished) -> list[str]:
    """The triggers that its title names. "Fumbles", with no kind of attack, is for every kind."""
    title = folded(table.table_id if table.table_id in TRIGGERS else table.name)
    outcome = next((outcome for outcome, words in _OUTCOMES.items() if re.search(words, title)), None)
    if outcome is None:
        return []
    attacks = [attack for attack, words in _ATTACKS.items() if re.search(words, title)]
    return [f"{attack}-{outcome}" for attack in attacks or _ATTACKS]


def decide_uses(tables: list[Finished], notices: list[Message]) -> list[Document]:
    """Each table's `on`, `who` and guards: those that it carries as data, or else those of its title."""
    claims = Counter(trigger for table in tables for trigger in triggers_of(table))
    return [table.carried.use or _use_by_title(table, claims, notices) for table in tables]


def _use_by_title(table: Finished, claims: Counter[str], notices: list[Message]) -> Document:
    """The table's `on` and `who`, if its title names attacks that no other table's title claims."""
    triggers = triggers_of(table)
    if not triggers or any(claims[trigger] > 1 for trigger in triggers):
        return {}
    for trigger in triggers:
        attack = Message(f"web.{trigger.replace('-', '_')}")
        notices.append(Message("importing.used_for", table=table.name, attack=attack))
    # A critical befalls whoever was hit, and a fumble whoever attacked.
    return {"on": triggers, "who": "target" if triggers[0].endswith("critical") else "attacker"}
