"""Taking a world's live state and pack out of one Pifia, and carrying on from them in another."""

import gzip
import json
import random
from base64 import b64decode, b64encode
from contextlib import ExitStack, closing
from itertools import groupby, islice, pairwise

import pytest

from pifia import api
from pifia.app.keeping import states
from pifia.store import replacing
from pifia.store.live import RECENT_EVENTS, LiveStore
from pifia.world import dice
from pifia_schemas.errors import ConflictError, PifiaError
from tests.support.game import ANA, ORC, Game, refused, without
from tests.support.random_packs import random_pack
from tests.support.random_play import Tabletop, random_event, seeds

ASKING = {"table": "melee-critical", "attacker": "ana", "target": "orc", "tokens": [ANA, ORC]}
ASKING |= {"rolls": {"table": 3, "damage": 5}}


def opened(parcel):
    return gzip.decompress(b64decode(parcel)).decode()


def parcel_of(text):
    return b64encode(gzip.compress(text.encode())).decode()


def live(game):
    return LiveStore(game.worlds.journal, "test")


def unpacked(game):
    return states.unpack(states.take_out(live(game)), game.worlds.pack, "en")


def putting_back(game, state):
    return states.put_back(live(game), state, game.world.store.last_seq())


def moved(game):
    """A new journal that has only what was taken out of the game's."""
    other = Game(game.worlds.pack)
    list(putting_back(other, unpacked(game)))
    game.close()
    return other


def outcome(game, seed, method, params):
    game.worlds.die = dice(seed)
    try:
        return game.send(method, **params)
    except PifiaError as error:
        return error.code


def any_request(chance, game, tabletop, sent):
    questions = game.world.store.questions()
    if questions and chance.random() < 0.5:
        question = chance.choice(questions)
        value = {"boolean": True, "integer": 3}.get(question.type) or (question.options or [False])[0]
        hit_points = [{"id": token["id"], "hp": token["hp"]} for token in tabletop.snapshot()]
        return "answer", {"question": question.id, "value": value, "tokens": hit_points}
    if sent and chance.random() < 0.2:
        return "undo", {"resolution": chance.choice(sent[-8:])}
    method, params = random_event(chance)
    if method in ("roll", "act"):
        params["visibility"] = chance.choice(["public", "gm", "blind"])
    unknown = chance.choice([[], ["attributes"], ["hands_full", "x"]])
    return method, params | {"tokens": [without(token, *unknown) for token in tabletop.snapshot()]}


@pytest.mark.parametrize("seed", seeds(8))
def test_a_fight_that_keeps_moving_goes_as_one_that_stays(seed):
    chance = random.Random(seed)
    pack, tabletop, sent = random_pack(chance), Tabletop(chance), []
    staying, moving = Game(pack), Game(pack)
    for number in range(RECENT_EVENTS + 20):
        if len(staying.world.store.conditions()) > 25:  # One that puts itself on can double with each turn.
            break
        method, params = any_request(chance, staying, tabletop, sent)
        params["event_id"] = f"event {number}"
        here, there = (outcome(game, number, method, params) for game in (staying, moving))
        if isinstance(here, int):
            assert there == here
            continue
        # An undo names what it undoes, and a hidden roll has lost its title.
        words = {"at", "text"} if method == "undo" else {"at"}
        assert there.model_dump(exclude=words) == here.model_dump(exclude=words)
        sent.append(here.id)
        real = tabletop.apply(here)
        for game in (staying, moving):
            game.ack(here, **real)
        if chance.random() < 0.25:
            moving = moved(moving)
            assert moving.world.store.conditions() == staying.world.store.conditions()
            ids = [{q.id for q in game.world.store.questions()} for game in (staying, moving)]
            assert ids[0] == ids[1]
    staying.close()
    moving.close()


@pytest.mark.parametrize("visibility", ["gm", "blind", "self"])
def test_a_hidden_roll_leaves_its_text_behind_and_its_question_is_asked_again(visibility):
    game = Game()
    hit = game.roll("melee-critical", 3, rolls={"damage": 14}, visibility=visibility)
    [question], [effect] = hit.questions, hit.effects
    row = game.worlds.pack.tables["melee-critical"].rows["3"]

    kept = opened(states.take_out(live(game)))
    secrets = [hit.title, effect.text, question.text, row.name.en, row.name.es, row.text.en, row.text.es]
    assert [secret for secret in secrets if secret in kept] == []

    with closing(moved(game)) as other:
        assert other.world.store.questions() == [question]
        [offer] = other.join()
        assert (offer.title, offer.visibility, offer.effects) == ("A hidden roll", visibility, [effect])
        assert other.answer(hit, False, event_id="answer").text == hit.text


def test_an_attribute_that_is_named_like_a_language_is_not_taken_for_a_hidden_rolls_text():
    game = Game()
    wound = {"do": "condition", "name": "sore", "if": ["weapon.magical"], "attributes": {"en": "-1d1"}}
    game.use_rows([wound], conditions={"sore": {}})
    hit = game.roll("t", 1, visibility="gm")
    with closing(moved(game)) as other:
        change = other.answer(hit, True, event_id="answer").effects[-1]
    assert (change.attribute, change.delta) == ("en", -1)


def test_what_is_kept_and_the_work_of_taking_it_out_do_not_grow_with_the_campaign(game):
    def play(fights):
        for fight in fights:
            game.ack(game.inflict("stunned", 1))
            for token in ("ana", "orc"):
                game.ack(game.send("turn", active=[token], order=f"fight {fight}"))
            game.ack(game.roll("melee-critical", 2, rolls={"damage": 1}))
            game.ack(game.send("end_scene", order=f"fight {fight}"))
        steps = []
        game.worlds.journal._db.set_progress_handler(lambda: steps.append(1), 100)
        size = len(opened(states.take_out(live(game))))
        game.worlds.journal._db.set_progress_handler(None, 0)
        return size, len(steps)

    (size, work), (later_size, later_work) = play(range(220)), play(range(220, 660))
    assert later_size < size * 1.05
    assert later_work < work * 1.05


@pytest.fixture
def newer_state(monkeypatch):
    """It has three conditions and an open question, and is put back two rows at a time."""
    monkeypatch.setattr(replacing, "_ROWS_IN_A_STEP", 2)
    with closing(Game()) as elsewhere:
        for token in ("ana", "orc", "bea"):
            elsewhere.inflict("stunned", 2, token)
        assert elsewhere.send("roll", event_id="asks", **ASKING).questions
        return unpacked(elsewhere)


def rows_kept(game):
    return game.worlds.journal.rows("SELECT count(*) FROM resolutions")[0][0]


def test_a_world_is_replaced_all_at_once(game, newer_state):
    assert game.send("roll", event_id="own", **ASKING).questions
    seen = [(game.world.store.last_seq(), len(game.borne("bea"))) for _ in putting_back(game, newer_state)]
    assert [moment for moment, _ in groupby(seen)] == [(1, 0), (4, 1)]
    new, old = (game.worlds[name].store for name in game.worlds.journal.worlds())
    assert [record.resolution.id for record in old.whole_history()] == ["own"]
    assert (old.questions(), old.unapplied()) == ([], [])
    assert (len(new.unapplied()), new.asked_by(new.questions()[0].id)) == (4, "asks")


def test_a_world_that_is_played_meanwhile_is_not_replaced(game, newer_state):
    steps = putting_back(game, newer_state)
    next(steps)
    game.inflict("disarmed")
    with refused(409):
        list(steps)
    assert (game.worlds.journal.worlds(), game.borne("ana")) == (["test"], [("disarmed", None)])


def test_taking_out_between_events_ends_even_if_play_never_lets_up(game):
    game.inflict("disarmed")
    steps = states.take_out_between_events(live(game))
    with pytest.raises(StopIteration) as ended:
        [(next(steps), game.inflict("disarmed")) for _ in range(100)]
    assert ended.value.value == states.take_out(live(game))


def test_one_that_is_cut_short_changes_nothing_and_the_next_clears_up_after_it(game, newer_state):
    game.inflict("disarmed")
    list(islice(putting_back(game, newer_state), 3))
    assert (game.worlds.journal.worlds(), game.borne("ana")) == (["test"], [("disarmed", None)])
    assert rows_kept(game) > 1
    list(putting_back(game, newer_state))
    assert (rows_kept(game), game.borne("bea")) == (1 + 4, [("stunned", 2)])


def test_no_step_of_it_grows_with_the_history_that_is_set_aside(newer_state):
    def longest_step(events):
        with closing(Game()) as game:
            for _ in range(events):
                game.inflict("disarmed")
            work, so_far = [], [0]
            game.worlds.journal._db.set_progress_handler(lambda: work.append(1), 1)
            so_far += (len(work) for _ in putting_back(game, newer_state))
            return max(later - earlier for earlier, later in pairwise([*so_far, len(work)]))

    assert longest_step(200) == longest_step(20)


@pytest.fixture
def computer(tmp_path):
    with ExitStack() as stack:
        yield lambda name, **options: stack.enter_context(
            api.Game(data=tmp_path / name, world="w", **options)
        )


def carry(source, target):
    state, pack = source.call("take_out"), source.call("take_out_pack")
    return target.call("put_back", keeper=state.keeper, state=state.base64, pack=pack.model_dump()).note


def stun(game, event_id, token="ana"):
    return game.call("act", event_id=event_id, action="inflict", token=token, condition="stunned", turns=2)


def bearers(game):
    return [bearer.token for bearer in game.call("scene").bearers]


def test_the_first_computer_takes_the_newer_state_and_keeps_its_own_history_beside_it(computer):
    first, second = computer("first"), computer("second")
    stun(first, "one")
    stale = first.call("take_out")
    carry(first, second)
    second.call("undo", event_id="back", resolution="one")
    stun(second, "two", "orc")
    stun(first, "never kept", "bea")

    first.call("put_back", keeper=stale.keeper, state=stale.base64)
    assert bearers(first) == ["ana", "bea"], "its own copy is no news to it"
    carry(second, first)

    assert bearers(first) == ["orc"]
    assert stun(first, "two", "orc").replayed
    assert [world.name[:3] for world in first.call("worlds").worlds] == ["w", "w ("]


def test_worlds_that_have_been_replaced_are_listed_logged_backed_up_and_opened_again(pifia, tmp_path):
    def at(name):
        return api.Game(data=tmp_path / name, world="w")

    with at("first") as first, at("second") as second:
        for evening, (here, there) in enumerate([(first, second), (second, first)] * 2):
            stun(here, f"evening {evening}", f"goblin {evening}")
            carry(here, there)
        first.call("restore", name=first.call("backup").name)
        names = [world.name for world in first.call("worlds").worlds]
    logs = [pifia("log", "--data", tmp_path / "first", name).out for name in names]
    assert [sum(f"goblin {n}" in log for n in range(4)) for log in logs] == [4, 1, 3]
    with at("first") as first:
        assert len(bearers(first)) == 4
        first.call("open_tracker", name="Table")
        assert [world.physical for world in first.call("worlds").worlds] == [True, False, False]


def test_the_pages_of_a_history_with_gaps_have_each_event_once(computer):
    first, second = computer("first"), computer("second")
    for number in range(1, 361):
        stun(first, str(number), f"goblin {number}")
        if number % 3:
            first.call("ack", resolution=str(number))
    carry(first, second)
    kept = [*range(3, 331, 3), *range(331, 361)]

    def seqs(**page):
        return [resolution.seq for resolution in second.call("history", **page).resolutions]

    assert (seqs(limit=1000), seqs(), seqs(before=100, limit=2)) == (kept, kept[:100], [96, 99])
    start = second.call("log", style="jsonl")
    end = second.call("log", style="jsonl", after=start.later)
    assert ([json.loads(line)["seq"] for line in (start.text + end.text).splitlines()], end.later) == (
        kept,
        None,
    )


def test_a_visit_that_played_nothing_leaves_the_history_whole_and_counts_its_acks(computer):
    first, second = computer("first"), computer("second")
    tokens = {"attacker": "ana", "target": "orc", "tokens": [ANA, ORC]}
    first.call("roll", event_id="hit", table="melee-critical", rolls={"table": 2, "damage": 5}, **tokens)
    carry(first, second)
    second.call("ack", resolution="hit", hp={"orc": -2})
    carry(second, first)

    assert [world.name for world in first.call("worlds").worlds] == ["w"]
    assert [effect.delta for effect in first.call("undo", event_id="back", resolution="hit").effects] == [2]


def test_the_pack_travels_and_the_one_that_it_replaces_can_still_be_chosen(computer):
    first, second = computer("first"), computer("second")
    first.call("configure", check="1d20")
    second.call("configure", check="3d6")

    assert "still in the list" in carry(first, second)
    now = second.call("configure")
    assert (now.pack, now.check) == ("classic", first.call("configure").check)
    assert carry(first, second) is None
    [earlier] = [choice for choice in now.packs if choice.startswith("opened:")]
    assert "3d6" in str(second.call("configure", pack=earlier).check)

    third = computer("third")
    assert carry(second, third) is None
    assert third.call("configure").check == second.call("configure").check


def test_a_pack_given_at_start_up_stays_and_the_gm_is_told(computer):
    first, second = computer("first"), computer("second", pack="d20")
    stun(first, "one")
    assert "started with" in carry(first, second)
    assert bearers(second) == ["ana"]


def without_doses(state):
    state["instances"][0]["doses"] = []


def merged_into_itself(state):
    state["instances"][0]["merged_into"] = state["instances"][0]["id"]


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda state: state.update(format=2), "newer Pifia"),
        (lambda state: state["entries"].append(state["entries"][0]), "damaged (seq, id)"),
        (lambda state: state["entries"][0].update(at="noon"), "damaged (entries.0.at)"),
        (lambda state: state["instances"][0]["rule"].update(blocks=["flying"]), "damaged (instances.0.rule"),
        (without_doses, "damaged (doses)"),
        (merged_into_itself, "damaged (merged_into)"),
    ],
)
def test_a_spoilt_state_is_refused_and_changes_nothing(computer, spoil, words):
    first, second = computer("first"), computer("second")
    stun(first, "one")
    stun(second, "own", "orc")
    state = json.loads(opened(first.call("take_out").base64))
    spoil(state)
    with refused(-32602, "state") as caught:
        second.call("put_back", keeper="another", state=parcel_of(json.dumps(state)))
    assert words in caught.value.say("en")
    assert bearers(second) == ["orc"]


def test_a_parcel_that_is_cut_short_or_names_a_file_is_refused(computer):
    game = computer("only")
    for parcel in ("", "not base64", parcel_of("{}")[:-8], parcel_of("[")):
        with refused(-32602, "state"):
            game.call("put_back", keeper="another", state=parcel)
    with refused(-32602):
        game.call("put_back", keeper="another", pack={"base64": parcel_of('extends = "../other.toml"')})
    game.call("open_tracker", name="Table")
    with pytest.raises(ConflictError):
        game.call("take_out")
