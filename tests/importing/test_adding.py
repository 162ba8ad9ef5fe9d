"""Adding an import to the pack in play, and accepting proposals for its rows."""

import json
from base64 import b64encode

import pytest

from pifia.api import Game
from pifia_exporters.foundry.rolltable import rolltables
from pifia_schemas.errors import ConflictError, InvalidError, NotFoundError
from pifia_schemas.pack import load_pack

CRITS = """# Critical hits
| d4 | Effect |
| 1-2 | The target is knocked prone. Birds sing. The target is stunned. |
| 3-4 | A near thing. |
"""
WEATHER = "# Weather\n| d4 | Effect |\n| 1-4 | Rain. |\n"


def reworded(word):
    return "Melee critical\n2d6,Effect\n" + "".join(f"{n},{word} {n}\n" for n in range(2, 13))


def files(text, name="t.txt"):
    return [{"name": name, "base64": b64encode(text.encode()).decode()}]


@pytest.fixture
def game(tmp_path):
    with Game(data=tmp_path, lang="en") as game:
        yield game


def add(game, text, /, **options):
    return game.call("import_tables", files=files(text), save=True, **options)


def preview(game, text, /, **options):
    return game.call("import_tables", files=files(text), **options)


def effects(game, table):
    return [row.mechanics for row in game.call("table", table=table).rows]


def texts(game, table):
    return [row.text for row in game.call("table", table=table).rows]


def test_tables_for_another_game_put_it_in_play_only_when_they_are_saved(game):
    shown = preview(game, CRITS, game="d20")
    assert game.call("configure").pack == "classic"
    assert (
        shown.found[0].notes[0] == "Melee critical, Ranged critical: it is rolled in place of “Critical”, "
        "which stays among your tables."
    )
    add(game, CRITS, game="d20", version=shown.version)
    assert (game.call("configure").pack, game.call("pack").triggers["melee-critical"]) == (
        "d20",
        "critical-hits",
    )
    game.call("configure", pack="classic")
    assert "critical-hits" not in game.call("pack").tables


def test_a_game_that_cant_be_had_is_refused(game, tmp_path):
    with pytest.raises(NotFoundError):
        preview(game, CRITS, game="../d20")
    with Game(data=tmp_path / "other", pack="wounds") as fixed, pytest.raises(ConflictError):
        add(fixed, CRITS, game="d20")


def test_the_gm_chooses_names_uses_and_what_is_left_out(game):
    both = f"{CRITS}\n{WEATHER}"
    choices = {"critical-hits": {"leave_out": True}, "weather": {"name": "Skies", "on": ["ranged-critical"]}}
    found = add(game, both, choices=choices).found
    assert [(t.name, t.table, t.on) for t in found] == [
        ("Critical hits", None, []),
        ("Skies", "skies", ["ranged-critical"]),
    ]
    assert game.call("pack").tables["skies"].who == "target"
    (unbound,) = add(game, CRITS, choices={"critical-hits": {"on": []}}).found
    assert (unbound.on, unbound.who, game.call("pack").triggers["melee-critical"]) == (
        [],
        "target",
        "melee-critical",
    )
    with pytest.raises(InvalidError, match="Every table is left out"):
        add(game, WEATHER, choices={"weather": {"leave_out": True}})


def test_a_table_with_a_triggers_name_is_not_bound_against_the_gms_choice(game):
    choices = {"melee-critical": {"on": []}}
    add(game, reworded("Hit"), game="blank", choices=choices)
    assert game.call("pack").triggers == {}


def test_a_preview_is_saved_once(game):
    version = preview(game, WEATHER).version
    add(game, WEATHER, version=version)
    with pytest.raises(ConflictError, match="nothing was added"):
        add(game, WEATHER, version=version)
    (again,) = preview(game, WEATHER).found
    assert again.name == "Weather 2"
    assert again.notes == ["You already have these rows, in “Weather”. This would be a second copy."]


def test_in_my_words_writes_over_the_gms_own_words_only_if_they_say_so(game):
    built_in = effects(game, "melee-critical")
    add(game, reworded("First"), like=True)
    assert texts(game, "melee-critical")[0] == "First 2"
    result = add(game, reworded("Second"), like=True)
    assert result.found[0].own_work == "11 rows of “Melee critical” have words or effects of your own."
    assert "yours stays as it is" in result.notices[-1]
    assert (texts(game, "melee-critical")[0], texts(game, result.found[0].table)[0]) == (
        "First 2",
        "Second 2",
    )
    assert game.call("pack").triggers["melee-critical"] == "melee-critical"
    add(game, reworded("Third"), like=True, choices={"melee-critical": {"replace": True}})
    assert (texts(game, "melee-critical")[0], effects(game, "melee-critical")[0]) == ("Third 2", built_in[0])


def test_in_my_words_keeps_the_gms_steps_and_does_not_drop_them_in_a_merged_row(game):
    row = {"path": ["tables", "melee-critical", "rows", "12", "steps"], "value": [{"do": "halve"}]}
    game.call("edit_parts", parts=[row])
    merged = reworded("Hit").replace("11,Hit 11\n12,", "11-12,")
    assert preview(game, merged, like=True).found[0].own_work.startswith("One row of")
    assert add(game, reworded("Hit"), like=True).found[0].rewords
    assert (texts(game, "melee-critical")[-1], "half" in effects(game, "melee-critical")[-1]) == (
        "Hit 12",
        True,
    )


def test_a_removed_table_lends_an_import_nothing(game):
    game.call("edit_table", table="melee-critical", remove=True)
    (found,) = add(game, reworded("Hit")).found
    assert (found.table, effects(game, found.table)) == ("melee-critical-2", [""] * 11)


def test_an_export_of_another_game_brings_its_conditions_once(game):
    export = json.dumps(rolltables(load_pack("d20"), "en")["fumble"])
    before = set(game.call("pack").conditions)
    for _ in range(2):
        (found,) = add(game, export).found
        assert set(game.call("pack").conditions) - before == {"prone-2", "restrained"}
        assert game.call("pack").triggers["ranged-fumble"] == found.table


def test_only_the_accepted_proposals_are_saved(game):
    shown = preview(game, CRITS, game="d20")
    row = shown.proposals[0]
    assert [proposal.mechanics for proposal in row.proposals] == [
        "The target gets Prone.",
        "The target gets Stunned.",
    ]
    assert "prone" in " ".join(row.proposals[0].words)
    assert "Birds sing" in " ".join(row.unread)
    add(game, CRITS, game="d20", accepted=[row.proposals[1].id], version=shown.version)
    assert effects(game, "critical-hits") == ["The target gets Stunned.", ""]


def test_proposals_are_accepted_later_in_playing_order_once_and_can_be_undone(game):
    add(game, CRITS, game="d20")
    assert effects(game, "critical-hits") == ["", ""]
    ((prone, stunned),) = [row.proposals for row in game.call("proposals", table="critical-hits").rows]

    def accept(proposal):
        return game.call("accept_proposals", table="critical-hits", accepted=[proposal.id]).edit

    accept(stunned)
    assert accept(stunned) is None
    (row,) = game.call("proposals", table="critical-hits").rows
    assert [proposal.accepted for proposal in row.proposals] == [False, True]
    edit = accept(prone)
    assert effects(game, "critical-hits")[0] == "The target gets Prone and gets Stunned."
    assert game.call("proposals", table="critical-hits").rows == []
    game.call("undo_edit", edit=edit)
    assert effects(game, "critical-hits")[0] == "The target gets Stunned."


@pytest.mark.parametrize(
    ("key", "value"), [("text", "The target is knocked prone."), ("steps", [{"do": "kill"}])]
)
def test_a_proposal_for_a_row_that_has_changed_is_refused(game, key, value):
    add(game, CRITS, game="d20")
    first = game.call("proposals", table="critical-hits").rows[0].proposals[0]
    game.call("edit_parts", parts=[{"path": ["tables", "critical-hits", "rows", "1-2", key], "value": value}])
    with pytest.raises(ConflictError, match="nothing was accepted"):
        game.call("accept_proposals", table="critical-hits", accepted=[first.id])


def test_nothing_is_proposed_for_a_built_in_row(game):
    row = {"path": ["tables", "melee-fumble", "rows", "3", "steps"], "value": []}
    game.call("edit_parts", parts=[row])
    assert game.call("proposals", table="melee-fumble").rows == []


def test_an_import_proposes_nothing_for_a_row_that_carries_its_steps(game):
    ((prone, _),) = [row.proposals for row in preview(game, CRITS, game="d20").proposals if row.proposals]
    add(game, CRITS, game="d20", accepted=[prone.id])
    export = json.dumps(game.call("rolltables").tables[-1])
    assert [row.key for row in preview(game, export).proposals] == ["3-4"]


def test_accepted_bleeds_of_two_sizes_each_bring_a_way_to_bind_them(game):
    text = "# Critical hits\n| d4 | Effect |\n| 1-2 | It takes 1d4 bleed. |\n| 3-4 | It takes 1d8 bleed. |\n"
    ids = [row.proposals[0].id for row in preview(game, text, game="d20").proposals]
    add(game, text, game="d20", accepted=ids)
    assert effects(game, "critical-hits") == [f"The target gets Bleeding 1d{sides}." for sides in (4, 8)]
    actions = game.call("pack").actions
    assert [actions[f"bind_wound_1d{sides}"].removes for sides in (4, 8)] == [
        ["bleeding_1d4"],
        ["bleeding_1d8"],
    ]
