import asyncio

import pytest

from pifia.server import pairing, session
from pifia_schemas.errors import UnpairedError
from tests.support.wire import SECRET, Wire, request


def hello(**changes):
    return request("hello", **{"protocol": 1, "secret": SECRET, "world": "w", **changes})


@pytest.mark.parametrize(
    ("frame", "code"),
    [
        (request("ping"), 401),
        (request("dance"), 401),
        (hello(protocol=2), -32602),
        (hello(protocol=True), -32602),
        (hello(world=""), -32602),
        ("{", -32700),
    ],
)
async def test_any_error_before_hello_closes_the_connection(wire, frame, code):
    client = await wire.stranger()
    assert (await client.raw(frame))["error"]["code"] == code
    await client.socket.wait_closed()
    assert client.socket.close_code == 1008


@pytest.mark.parametrize("secret", ["wrong ñ", ""])
async def test_a_wrong_secret_closes_the_connection(wire, secret):
    await test_any_error_before_hello_closes_the_connection(wire, hello(secret=secret), 401)


async def test_a_batch_may_open_with_hello(wire):
    right = await (await wire.stranger()).raw([hello(), request("ping", 2)])
    assert [reply["id"] for reply in right if "result" in reply] == [1, 2]


async def test_a_batch_gets_one_guess(wire):
    wrong = await (await wire.stranger()).raw([hello(secret="no"), hello()])
    assert [reply["error"]["code"] for reply in wrong] == [401]


async def test_a_silent_connection_is_closed(wire, monkeypatch):
    monkeypatch.setattr(session, "HELLO_SECONDS", 0.01)
    client = await wire.stranger()
    await client.socket.wait_closed()
    assert client.socket.close_code == 1008


async def test_guessing_is_free_at_first_and_then_paced(monkeypatch):
    now = [100.0]

    async def sleep(seconds):
        now[0] += seconds

    monkeypatch.setattr(pairing, "monotonic", lambda: now[0])
    monkeypatch.setattr(pairing, "sleep", sleep)
    door = pairing.Pairing(lambda: SECRET)
    waits = []
    for _ in range(30):
        before = now[0]
        with pytest.raises(UnpairedError):
            await door.check("guess")
        waits.append(now[0] - before)
    assert (waits[10:14], waits[-1]) == ([0, 0.25, 0.5, 0.75], 2)
    for pause, wait in ((0, 2), (10, 0)):
        before = now[0] = now[0] + pause
        await door.check(SECRET)
        assert now[0] - before == wait


async def get(port, path, host):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
    response = await reader.read()
    writer.close()
    return response.decode()


@pytest.mark.parametrize(
    ("path", "host", "status"),
    [
        ("/health", "127.0.0.1:7266", 200),
        ("/health", "LOCALHOST", 200),
        ("/health", "[::1]:80", 200),
        ("/health", "pifia.example", 403),
        ("/", "127.0.0.1.example:7266", 403),
        ("/../secret", "localhost", 404),
    ],
)
async def test_http_answers_only_for_a_loopback_host(wire, path, host, status):
    assert (await get(wire.port, path, host)).startswith(f"HTTP/1.1 {status}")


@pytest.mark.parametrize(
    "typed", ["abcde-fghjk-23456-lmnpq-rstuv", "ABCDEFGHJK23456LMNPQRSTUV", " abcde fghjk 23456 LMNPQ rstuv "]
)
def test_a_code_that_pifia_made_may_be_typed_carelessly_unless_it_must_be_exact(typed):
    code = "ABCDE-FGHJK-23456-LMNPQ-RSTUV"
    assert pairing.Pairing(lambda: code, exact=False).matches(typed)
    assert not pairing.Pairing(lambda: code, exact=False).matches(typed.replace("2", "7"))
    assert not pairing.Pairing(lambda: code).matches(typed)
    assert not pairing.Pairing(lambda: "My-own", exact=False).matches("myown")


async def test_a_secret_from_the_environment_stays_exact(process):
    code = "ABCDE-FGHJK-23456-LMNPQ-RSTUV"
    async with Wire(process.start(secret=code).port) as wire:
        refusal = await (await wire.stranger()).refusal("hello", protocol=1, secret=code.lower(), world="w")
        assert refusal == (401, None)
        assert await wire.client(secret=code)
