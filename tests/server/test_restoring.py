"""Backing up and restoring over the wire, while the bridge runs."""

from base64 import b64decode, b64encode

from pifia.server import MAX_FRAME
from tests.support.campaign import noise, play
from tests.support.wire import Wire, critical, request


async def download(client, name):
    content = b""
    while piece := (await client.call("read_backup", name=name, offset=len(content)))["base64"]:
        assert len(piece) < MAX_FRAME - 100
        content += b64decode(piece)
    return content


async def upload(client, content):
    sent = {}
    for offset in range(0, len(content), 2**19):
        piece = b64encode(content[offset : offset + 2**19]).decode()
        sent = await client.call("upload_backup", offset=offset, base64=piece, **sent)
    return sent


async def test_a_backup_larger_than_a_frame_goes_out_and_comes_back(process):
    play(process.data, 3)
    (process.data / "packs").mkdir()
    (process.data / "packs" / "notes.toml").write_text(noise(3 * MAX_FRAME))
    async with Wire(process.start().port) as wire:
        gm, tabletop = await wire.client(), await wire.client(applies=True)
        await gm.call("configure", check="1d20")
        made = await gm.call("backup")
        content = await download(gm, made["name"])
        assert len(content) == made["size"] > 3 * MAX_FRAME

        await gm.call("roll", **critical("later"))
        await gm.call("configure", pack="d20", lang="es")
        restored = await gm.call("restore", **await upload(gm, content))
        for client in (gm, tabletop):
            await client.socket.wait_closed()
        assert gm.socket.close_code == 1012

        gm = await wire.client()
        chosen = await gm.call("configure")
        assert ((await gm.call("scene"))["seq"], chosen["pack"], chosen["check"]) == (3, "classic", "1d20")
        assert list((process.data / "scratch").iterdir()) == []

        (replaced,) = [b for b in (await gm.call("backups"))["backups"] if b["kind"] == "before-restore"]
        assert restored["kept"].endswith(replaced["name"])
        await gm.call("restore", name=replaced["name"])
        gm = await wire.client()
        assert ((await gm.call("scene"))["seq"], (await gm.call("configure"))["pack"]) == (4, "d20")
        await gm.call("roll", **critical("and on"))
    process.kill()
    async with Wire(process.start().port) as wire:
        assert (await (await wire.client()).call("scene"))["seq"] == 5


async def test_what_was_sent_before_hearing_of_a_restore_is_not_played_after_it(process):
    async with Wire(process.start().port) as wire:
        gm = await wire.client()
        name = (await gm.call("backup"))["name"]
        replies = await gm.raw([request("restore", name=name), request("roll", 2, **critical("stale"))])
        assert ("result" in replies[0], replies[1]["error"]["code"]) == (True, 503)
        assert (await (await wire.client()).call("scene"))["seq"] == 0


async def test_an_id_that_comes_again_after_a_restore_has_another_epoch(process):
    async with Wire(process.start().port) as wire:
        gm = await wire.client()
        hit = await gm.call("roll", **critical("hit", 3))
        name = (await gm.call("backup"))["name"]
        answer = {"event_id": "answer", "question": hit["questions"][0]["id"], "value": False}
        first = await gm.call("answer", **answer)
        await gm.call("restore", name=name)
        gm = await wire.client()
        second = await gm.call("answer", **answer)
        assert (second["id"], second["seq"], second["replayed"]) == (first["id"], first["seq"], False)
        assert second["epoch"] != first["epoch"]
        assert (await gm.call("roll", **critical("hit", 3)))["epoch"] == hit["epoch"]


async def test_bad_requests_are_refused_and_nobody_is_disconnected(process):
    async with Wire(process.start().port) as wire:
        gm = await wire.client()
        sent = await upload(gm, b"not a zip")
        for method, params, refusal in (
            ("read_backup", {"name": "../secret"}, (404, "name")),
            ("restore", {"name": "../.."}, (404, "name")),
            ("restore", {}, (-32602, "name")),
            ("restore", {"upload": "../backups"}, (-32602, "upload")),
            ("upload_backup", {"base64": "é"}, (-32602, "base64")),
            ("upload_backup", {"base64": "", "offset": 2**40, **sent}, (409, "offset")),
            ("restore", sent, (-32602, None)),
            ("restore", sent, (404, "upload")),
        ):
            assert await gm.refusal(method, **params) == refusal
        assert (await gm.call("backups"))["backups"] == []
