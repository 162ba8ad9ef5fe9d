"""The two names of the built-in game that release 0.1 took for granted in every pack.

`classic.toml` spells both out. These stand in for packs, stored conditions and clients that don't.
"""

from pifia_schemas.lang import LANGS, say
from pifia_schemas.pack.conditions import Condition
from pifia_schemas.pack.guards import Guarded
from pifia_schemas.pack.questions import YesOrNo
from pifia_schemas.pack.values import Wording

BOARD_ATTRIBUTE = "agility"
FIRST_AID = "first_aid"


def removal_guard(condition: Condition) -> Guarded | None:
    """When removing it repeats the hit. A plain `true` means unless there is first aid."""
    if condition.removal_hurts is True:
        return Guarded(unless=[FIRST_AID])
    return condition.removal_hurts or None


def wording(key: str) -> Wording:
    return Wording(**{lang: say(lang, f"play.{key}", token="{token}") for lang in LANGS})


def first_aid_question() -> YesOrNo:
    return YesOrNo(text=wording("ask_first_aid"), yes=wording("first_aid_given"))
