import pytest

from pifia.api import AnswerEvent, Game, PifiaError, RollEvent, Token, TurnEvent, UndoEvent
from tests.support.game import brief, refused

TOKENS = [Token(id="ana"), Token(id="orc", name="Orc", hp=20)]


def critical(event_id, **rolls):
    return RollEvent(
        event_id=event_id, table="melee-critical", attacker="ana", target="orc", tokens=TOKENS, rolls=rolls
    )


def test_typed_events_give_resolutions_once_and_can_be_undone():
    with Game(lang="es") as game:
        hit = game.send(critical("hit", table=5, damage=6, turns=2))
        assert brief(hit) == ["orc takes 6: 20>14", "orc +stunned(2)"]
        assert game.send(critical("hit", table=12)) == hit.model_copy(update={"replayed": True})
        assert [condition.text for condition in game.state("orc").conditions] == ["Aturdimiento, 2 turnos"]
        assert brief(game.send(UndoEvent(event_id="oops", resolution="hit"))) == [
            "orc takes -6",
            "orc -stunned",
        ]


def test_a_data_folder_keeps_questions_and_conditions_and_is_held_meanwhile(tmp_path):
    with Game(data=tmp_path) as game:
        game.send(critical("hit", table=5, turns=1))
        with refused(409):
            Game(data=tmp_path)
    with Game(data=str(tmp_path)) as game:
        (question,) = game.questions()
        assert brief(game.send(AnswerEvent(event_id="a", question=question.id, value=4))) == [
            "orc takes 4: 20>16"
        ]
        game.send(TurnEvent(event_id="t", active=["orc"]))
        assert not game.state("orc").can.act


def test_a_pack_is_a_built_in_name_or_a_file(tmp_path):
    (tmp_path / "mine.toml").write_text('extends = "d20"\nname = "Mine"')
    for pack, name in (("d20", "d20 criticals and fumbles"), (tmp_path / "mine.toml", "Mine")):
        for data in (None, tmp_path / "data"):
            with Game(pack, data) as game:
                assert game.call("pack").name == name


async def test_it_works_inside_a_running_event_loop():
    with Game() as game:
        assert game.call("odds", table="melee-critical", damage="1", hp=20).death.exact == "1/36"


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: Game("nowhere.toml"), "Can't read nowhere.toml"),
        (lambda: Game(lang="fr"), "Choose from: es, en"),
        (lambda: Game().call("roster"), "needs a data folder"),
        (lambda: Game().call("stat"), "Did you mean “state”"),
        (lambda: Game().send(critical("e", table=13)), "2d6"),
    ],
)
def test_a_mistake_is_explained(attempt, words):
    with pytest.raises(PifiaError, match=words):
        attempt()
