import pickle

import pytest
from pydantic import ValidationError

from pifia_schemas.effects import ConditionEffect
from pifia_schemas.remembered import as_json
from pifia_schemas.unchecked import unchecked

# Not in the order of the fields, which the JSON must keep.
STUNNED = {"turns": 2, "detail": None, "op": "add", "condition": "stunned", "instance": "1.1"}
STUNNED |= {"token": "orc", "token_name": "Orc", "text": "Orc: Stunned."}


def test_an_unchecked_model_is_like_a_validated_one_in_every_way():
    made, validated = unchecked(ConditionEffect)(**STUNNED), ConditionEffect(**STUNNED)
    assert made == validated == pickle.loads(pickle.dumps(made))
    assert as_json(made) == as_json(validated)
    assert made.__getstate__() == validated.__getstate__()
    assert made.model_copy(update={"turns": 1}) == ConditionEffect(**STUNNED | {"turns": 1})
    with pytest.raises(ValidationError, match="frozen"):
        made.turns = 1


def test_two_do_not_share_a_default():
    first, second = (unchecked(ConditionEffect)(**STUNNED) for _ in range(2))
    assert first.modifiers == {}
    assert first.modifiers is not second.modifiers


def test_a_value_of_the_wrong_type_fails_any_test_that_stores_or_sends_it():
    with pytest.raises(UserWarning, match="turns"):
        as_json(unchecked(ConditionEffect)(**STUNNED | {"turns": "2"}))
