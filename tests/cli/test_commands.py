import json
from contextlib import closing

import pytest

from pifia.cli import COMMANDS
from pifia.cli.language import system_language
from pifia.store import Journal
from tests.support.game import ANA, ORC, Game
from tests.support.wire import schema


def test_roll_asks_for_what_is_missing_until_it_is_understood(pifia):
    outcome = pifia(
        *["roll", "melee-critical", "--row", 10, "--hp", 20, "--rolled", "check=2", "--rolled", "part=1"],
        typed="lots\n7\n3\n",
    )
    assert "Target takes 14 damage. (20 → 6 HP)" in outcome.out
    assert "Target: Maimed (eye)." in outcome.out
    assert outcome.err.count("Try again") == 1


def test_roll_json_is_one_resolution_with_the_answers_folded_in(pifia):
    outcome = pifia("roll", "ranged-fumble", "--row", 10, "--damage", 4, "--json", typed="1\nsí\n")
    resolution = json.loads(outcome.out)
    schema("resolution").validate(resolution)
    assert [(effect["token"], effect["amount"]) for effect in resolution["effects"]] == [("bystander", 4)]


def test_roll_with_nobody_to_answer_says_what_is_open(pifia):
    outcome = pifia("roll", "melee-fumble", "--row", 5)
    assert (outcome.status, "Left unanswered: Is Attacker's weapon magical?" in outcome.out) == (0, True)


def test_dice_repeat_only_with_a_seed(pifia):
    args = ["roll", "melee-critical", "--row", 7, "--damage", "20d100"]
    assert pifia(*args, "--seed", 4).out == pifia(*args, "--seed", 4).out
    assert pifia(*args).out != pifia(*args).out


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["roll", "melee-critcal"], "Did you mean “melee-critical”?"),
        (["roll", "MELEE-FUMBLE"], "Did you mean “melee-fumble”?"),
        (["roll", "melee-critical", "--row", 13], "2d6 can't show 13: it goes from 2 to 12."),
        (["roll", "melee-critical", "--damage", "lots"], "“lots” is not a dice formula"),
        (["roll", "melee-critical", "--rolled", "turns"], "such as turns=2"),
        (["roll", "melee-critical", "--hp", "x", "--lang=es"], "--hp: Debe ser un número entero"),
        (["roll", "--hp"], "--hp lacks its value"),
        (["roll", "--lang", "es"], "Falta TABLE."),
        (["tables", "--pak", "x"], "Did you mean “--pack”?"),
        (["expor"], "Did you mean “export”?"),
        (["export", "foundry", "--generation", 11], "Choose from: 12, 13, 14."),
        (["board", "aim", 10, 2], "Agility is needed"),
        (["log"], "There is no journal"),
    ],
)
def test_a_mistake_gets_a_sentence(pifia, args, words):
    outcome = pifia(*args)
    assert outcome.status != 0
    assert words in outcome.err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help_in_both_languages(pifia, command):
    assert pifia(command, "--help").out.startswith(f"Usage: pifia {command}")
    assert pifia(command, "-h", "--lang", "es").out.startswith(f"Uso: pifia {command}")


@pytest.mark.parametrize(
    ("name", "lang"), [("es_MX.UTF-8", "es"), ("es:en", "es"), ("fr_FR", "en"), ("C", "en")]
)
def test_the_language_follows_the_systems(monkeypatch, name, lang):
    monkeypatch.setenv("LANGUAGE", name)
    assert system_language() == lang


def test_the_demo_shows_a_stun_running_out_and_an_undo(pifia):
    story = pifia("demo").out
    moments = ["Orc: Stunned, 2 turns.", "Orc: Stunned ends.", "strike Bruno?", "Bruno takes", "HP back."]
    assert sorted(moments, key=story.index) == moments
    assert "Bruno 20/20" in story.rpartition("HP back.")[2]


def test_tables_shows_a_gms_brackets_as_text(pifia, tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "classic"\ntables.melee-fumble.rows.7.text = "[/b]Oops"')
    shown = pifia("tables", "melee-fumble", "--pack", "mine.toml").out
    assert ("[/b]Oops" in shown, "Ranged" in shown) == (True, False)


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["movement", 9], "Cells: 5, or 2 with an action."),
        (["aim", 10, 2, "--target-agility", 7], "Aim: 13"),
        (["aim", -2, 5], "Aim: -5"),
        (["support", 2, 3], "Support: +3"),
        (["rules"], "Aim − 3"),
    ],
)
def test_board(pifia, args, words):
    assert words in pifia("board", *args).out


@pytest.fixture
def data(tmp_path):
    """A folder whose journal is in use."""
    with closing(Game(journal=Journal.open(tmp_path / "journal.sqlite"))) as game:
        game.undo(game.roll("melee-critical", 12, [ANA, ORC | {"name": "<b>*Orc*"}]))
        game.roll("melee-fumble", 7, visibility="gm")
        yield tmp_path


def test_log_shows_what_was_undone_or_hidden(pifia, data):
    first, _, third = pifia("log", "--data", data).out.splitlines()
    assert (first.endswith("dies. (undone)"), third.endswith("(hidden)")) == (True, True)
    assert "Did you mean “test”?" in pifia("log", "tset", "--data", data).err


def test_log_exports(pifia, data):
    pifia("log", "test", "--data", data, "--out", "log.md")
    assert r"- \<b\>\*Orc\* dies." in (data / "log.md").read_text("utf-8")
    lines = pifia("log", "--data", data, "--format", "jsonl", "--public").out.splitlines()
    assert [(entry["seq"], entry["undone"]) for entry in map(json.loads, lines)] == [(1, True), (2, False)]


def test_import_expands_a_pattern_that_the_shell_left_alone(pifia, tmp_path):
    for name in ("año uno", "año dos"):
        (tmp_path / f"{name}.csv").write_text("d2,Result\n1,Heads\n2,Tails")
    assert pifia("import", "*.csv", "--out", "both.toml").status == 0
    assert "Tables: 2." in pifia("check", "both.toml").out
