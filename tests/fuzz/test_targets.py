import pytest

from tests.fuzz import targets


@pytest.mark.parametrize(
    ("target", "seed"), [(t, seed) for t, seeds in targets.TARGETS.items() for seed in seeds]
)
def test_each_seed_is_valid_input_so_fuzzing_starts_past_the_first_check(target, seed, monkeypatch):
    refusals = []
    monkeypatch.setattr(
        "pifia_schemas.errors.PifiaError.say", lambda error, lang: refusals.append(error) or ""
    )
    for padding in range(4):
        target(seed.encode() + b"\n" * padding)
    assert len(refusals) <= (1 if target is targets.importer else 0)  # One padding names it .json.
