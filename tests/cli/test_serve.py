import os
import signal
import socket
import stat

import pytest

from tests.support.game import ANA, ORC
from tests.support.wire import Wire, critical, request

POSIX = os.name == "posix"


@pytest.mark.not_on("win32", reason="Windows can't send these signals to a child")
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP"])
async def test_a_signal_ends_it_cleanly_with_clients_connected(process, name):
    async with Wire(process.start().port) as wire:
        client = await wire.client()
        with socket.create_connection(("127.0.0.1", process.port)):
            process.child.send_signal(getattr(signal, name))
            await client.socket.wait_closed()
            _, errors = process.child.communicate()
    assert (process.child.returncode, errors, client.socket.close_code) == (0, "", 1001)


async def test_it_prints_one_harmless_line_for_each_resolution(process):
    async with Wire(process.start().port) as wire:
        client = await wire.client("Mundo")
        await client.call("roll", **critical("e", tokens=[ANA, ORC | {"name": "Or\x1b[2J\nco"}]))
    line = process.read_until("#1")
    assert line.endswith("[Mundo] #1 Melee critical: 7 — Or\ufffd[2J co takes 10 damage. (40 → 30 HP)\n")


async def test_a_terminal_that_nobody_reads_holds_nothing_up(process):
    async with Wire(process.start().port) as wire:
        client = await wire.client()
        for number in range(400):
            event = critical(str(number), tokens=[ANA, ORC | {"name": "ñ" * 200}])
            assert "result" in await client.raw(request("roll", **event))
    process.child.terminate()
    assert process.child.wait(20) == 0 or not POSIX


async def test_the_secret_is_made_once_kept_private_and_can_be_replaced(process, pifia):
    process.start(secret=None)
    secret = pifia("secret", "--data", process.data).out.strip()
    assert secret in process.read_until("Pairing code")
    assert not POSIX or stat.S_IMODE((process.data / "secret").stat().st_mode) == 0o600
    async with Wire(process.port) as wire:
        paired = await wire.client(secret=secret)
        new = pifia("secret", "--new", "--data", process.data).out.strip()
        assert await (await wire.stranger()).refusal("hello", protocol=1, secret=secret, world="w") == (
            401,
            None,
        )
        assert await wire.client(secret=new)
        await paired.socket.wait_closed()


def test_a_second_bridge_a_busy_port_and_a_bad_folder_each_say_what_to_do(process, pifia, tmp_path):
    process.start()
    (tmp_path / "file").touch()
    for args, words in (
        (["--port", 0, "--data", process.data], "Another Pifia is already using"),
        (["--port", process.port], "choose another port with --port"),
        (["--port", 0, "--data", tmp_path / "file" / "data"], "choose another folder with --data"),
        (["--port", 0, "--pack", "missing.toml"], "Can't read missing.toml: it doesn't exist."),
    ):
        outcome = pifia("serve", *args)
        assert (outcome.status, outcome.out) == (1, "")
        assert words in outcome.err


def test_an_empty_secret_is_refused(pifia, monkeypatch):
    monkeypatch.setenv("PIFIA_SECRET", "")
    outcome = pifia("serve", "--port", 0)
    assert (outcome.status, "PIFIA_SECRET is set but empty" in outcome.err) == (1, True)
