"""Today's code opens what each release saved, and replies as that release did.

A failure here is a broken promise: mend the code, and leave the recording as it is. Where the release
gave a wrong result, its `corrections.json` says why and has the right one.
"""

import gzip
import json
from itertools import islice

import pytest

from tests.released import transcripts
from tests.released.comparing import QUESTION_ID, Comparison
from tests.released.stage import Stage

FILES = [file for release in transcripts.RELEASES for file in sorted(release.glob("transcripts/*.jsonl"))]

# These list all that a pack or the language has, or are exports, so they grow as Pifia does. `pifia odds`
# may likewise print more lines.
GROWING = {"reference", "row", "rolltables", "export"}
MOST_SHOWN = 15


def replay(file, stage, comparison):
    """Yields each difference, with the line of the transcript that it is on."""
    listed = json.loads((file.parent.parent / "corrections.json").read_text("utf-8"))
    corrections = {line: right for fault in listed for line, right in fault["lines"].items()}
    for line, step in enumerate(transcripts.load(file), 2):
        released = step.pop("got", None)
        today = stage.perform(**comparison.with_todays_ids(step))
        may_grow = step.get("method") in GROWING or step.get("args", [""])[0] == "odds"
        if corrected := corrections.get(f"{file.name}:{line}"):
            released = released | corrected
        for difference in comparison.differences(released, today, may_grow=may_grow):
            yield f"{file.name}:{line} {step.get('method', step['do'])} {difference}"


@pytest.mark.parametrize("file", FILES, ids=lambda file: f"{file.parent.parent.name}-{file.stem}")
def test_today_replies_as_the_release_did(file, tmp_path):
    release, saved_ids = file.parent.parent, []
    if file.stem == "data-folder":
        transcripts.unpack_data(release, tmp_path / "data")
        journal = gzip.decompress((release / "data" / "journal.sqlite.gz").read_bytes())
        saved_ids = QUESTION_ID.findall(journal.decode("latin-1"))
    with Stage(tmp_path) as stage:
        found = list(islice(replay(file, stage, Comparison(saved_ids)), MOST_SHOWN))
    assert not found, "\n".join(found)


QUESTION = "q1.1.0123abcd"


@pytest.mark.parametrize(
    ("released", "today", "may_grow", "allowed"),
    [
        ({"hp": 1}, {"hp": 1, "new": 2}, False, True),
        ({"hp": None}, {}, False, False),
        ({"hp": 1}, {"hp": True}, False, False),
        ({"context": {}}, {"context": {"new": "x"}}, False, False),
        ({"attacker": "a", "rolls": {}}, {"attacker": "a", "rolls": {"new": 1}}, False, False),
        ([1, 2], [2, 1], False, False),
        ([1, 2], [1, 2, 3], False, False),
        ([1, 2], [1, 3, 2], True, True),
        ([1, 2], [1, 3, 4], True, False),
        ("It hurts.", "It hurts. A lot.", False, False),
        ("It hurts.", "It hurts. A lot.", True, True),
        ("It hurts.", "It heals.", True, False),
        ("1d6", "1d6+1", True, False),
        ([QUESTION, QUESTION], ["a", "a"], False, True),
        ([QUESTION, QUESTION], ["a", "b"], False, False),
    ],
)
def test_the_comparison_allows_only_what_the_protocol_does(released, today, may_grow, allowed):
    assert (not Comparison().differences(released, today, may_grow=may_grow)) == allowed


def test_a_saved_question_must_keep_its_id():
    assert Comparison([QUESTION]).differences(QUESTION, "a")
