import json
import re
import tomllib
from random import Random

import pytest

from pifia.store.toml import LayoutError, rewritten
from tests.support.layouts import Author, changed_table, table


def says(text):
    return json.dumps(tomllib.loads(text), sort_keys=True)


def notes(text):
    return re.findall(r"# note \d+;[^\r\n]*", text)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_any_change_to_any_layout_is_made_and_keeps_every_comment(newline):
    for seed in range(400):
        random = Random(f"{seed}{newline}")
        old = table(random, 4)
        text = Author(random).write(old).replace("\n", newline).removesuffix(random.choice(["", newline]))
        assert says(text) == json.dumps(old, sort_keys=True)
        for _ in range(2):
            new = changed_table(random, old)
            result = rewritten(text, old, new)
            assert says(result) == json.dumps(new, sort_keys=True), seed
            assert sorted(notes(result)) == sorted(notes(text)), seed
            assert newline not in text or set(re.findall("\r?\n", result)) <= {newline}, seed
            text, old = result, new


def places(value):
    for key, inner in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(inner, dict | list):
            yield from places(inner)
        elif type(inner) is int and isinstance(value, dict):
            yield value, key


def test_changing_one_number_in_any_layout_changes_only_its_digits():
    tried = 0
    for seed in range(400):
        random = Random(seed)
        new = table(random, 4)
        if found := list(places(new)):
            parent, key = random.choice(found)
            parent[key] = 123456
            text = Author(random).write(new)
            parent[key] = 654321
            assert rewritten(text, tomllib.loads(text), new) == text.replace("123456", "654321"), seed
            tried += 1
    assert tried > 100


TALL = "s = [ # all\n  # first\n  { a = 1 }, # one\n  { b = 2 } # two\n  # end\n]\n"
HEADERS = "# first\n[[s]]\na = 1 # one\n\n# second\n[[s]]\nb = 2\n"
A, B, C = {"a": 1}, {"b": 2}, {"c": 3}


@pytest.mark.parametrize(
    ("text", "new", "expected"),
    [
        (TALL, {"s": [B, A]}, "s = [ # all\n  { b = 2 }, # two\n  # first\n  { a = 1 } # one\n  # end\n]\n"),
        (TALL, {"s": [B]}, "s = [ # all\n  # first\n  # one\n  { b = 2 } # two\n  # end\n]\n"),
        (TALL, {"s": [A, B, C]}, TALL.replace(" # two", ", # two\n  { c = 3 }")),
        (TALL, {"s": [A | C, B]}, TALL.replace("a = 1", "a = 1, c = 3")),
        (HEADERS, {"s": [A, C, B]}, HEADERS.replace("# second", "[[s]]\nc = 3\n\n# second")),
        (HEADERS, {"s": [B, A]}, "# second\n[[s]]\nb = 2\n\n# first\n[[s]]\na = 1 # one\n"),
        ("s = [1, 2]", {"s": [0, 2, 3]}, "s = [0, 2, 3]"),
        ("s = { a = 1, b = 2 }", {"s": B}, "s = { b = 2 }"),
        ("t.a = 1\nu.b = 2\n", {"t": A | C, "u": B}, "t.a = 1\nt.c = 3\nu.b = 2\n"),
        ("t.a = 1\nu.b = 2\n", {"t": "x", "u": B}, 't = "x"\nu.b = 2\n'),
        ("# t\n[t.u]\na = 1\n", {"t": {"u": A} | C}, "[t]\nc = 3\n\n# t\n[t.u]\na = 1\n"),
        ("a = 1\n# a = 2\n", A | {"t": B}, "a = 1\n# a = 2\n\n[t]\nb = 2\n"),
        ("s = '''\nold'''\n", {"s": "x\ny"}, 's = """\nx\ny"""\n'),
        ("d = 1979-05-27 07:32:00Z # when\n", {"d": 1}, "d = 1 # when\n"),
    ],
)
def test_what_is_new_takes_after_its_neighbours_and_comments_follow_their_items(text, new, expected):
    assert rewritten(text, tomllib.loads(text), new) == expected


def test_a_result_that_would_say_something_else_is_refused():
    with pytest.raises(LayoutError):
        rewritten("a = 1\nb = 2\n", {"a": 1, "b": 3}, {"a": 2, "b": 3})
