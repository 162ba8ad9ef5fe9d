"""Every verb that a step can have. To add one, write its file in `verbs` and name it in `Step`."""

from typing import Annotated

from pydantic import Field

from pifia_schemas.pack.verbs.attribute import ChangeAttribute
from pifia_schemas.pack.verbs.check import CheckVerb
from pifia_schemas.pack.verbs.condition import Inflict
from pifia_schemas.pack.verbs.damage import Damage
from pifia_schemas.pack.verbs.drop_to import DropTo
from pifia_schemas.pack.verbs.halve import Halve
from pifia_schemas.pack.verbs.heal import Heal
from pifia_schemas.pack.verbs.item import LoseItem
from pifia_schemas.pack.verbs.kill import Kill
from pifia_schemas.pack.verbs.note import Note
from pifia_schemas.pack.verbs.remove import Remove
from pifia_schemas.pack.verbs.table import RollOnTable

MAX_STEPS = 50
"""In one list."""


class Check(CheckVerb):
    """Rolls against a number, and then plays the steps under `passed` or those under `failed`."""

    # Its branches hold any step, itself included, which its own file can't say without importing this one.
    passed: "Steps" = []
    failed: "Steps" = []


Step = Annotated[
    Damage
    | Heal
    | Halve
    | DropTo
    | Kill
    | Inflict
    | Remove
    | ChangeAttribute
    | LoseItem
    | Check
    | RollOnTable
    | Note,
    Field(discriminator="do"),
]
Steps = Annotated[list[Step], Field(max_length=MAX_STEPS)]
