"""A browser plays a long event in slices too, if it can switch stacks."""

import pytest

from tests.shipping.worker.test_storage import storage_command
from tests.support.wire import critical, request

pytestmark = pytest.mark.asyncio(loop_scope="module")

LONG = {"targets": [f"goblin {number}" for number in range(2000)], "damage": "2d6"}
# Each request has a connection of its own. A roll leaves after a few pings, once the others are under way.
SEND_TOGETHER = """async (requests) => {
  const params = { protocol: 1, secret: "", world: "test" };
  const hello = { jsonrpc: "2.0", id: 0, method: "hello", params };
  const ask = (socket, request) =>
    new Promise((resolve) => {
      socket.onmessage = ({ data }) => "id" in JSON.parse(data) && resolve(JSON.parse(data));
      socket.onclose = () => resolve(null);
      socket.send(JSON.stringify(request));
    });
  const sockets = requests.map(() => engine.socket());
  await Promise.all(sockets.map((socket) => new Promise((resolve) => (socket.onopen = resolve))));
  await Promise.all(sockets.map((socket) => ask(socket, hello)));
  return Promise.all(
    requests.map(async (request, index) => {
      if (request.method === "roll")
        for (let id = 0; id < 8; id++) await ask(sockets[index], { jsonrpc: "2.0", id, method: "ping" });
      return ask(sockets[index], request);
    }),
  );
}"""
REQUESTS = [
    request("hp", event_id="long", **LONG),
    request("hp", event_id="also long", **LONG),
    request("roll", **critical("roll")),
]


@pytest.mark.parametrize("can_switch", [True, False])
async def test_a_roll_goes_first_and_every_event_is_played_whole(profile, host, can_switch):
    if not can_switch:
        script = "engine/pyodide.asm.mjs"
        host.files[script] = b"delete WebAssembly.Suspending;" + host.files[script]
    tab = await (await profile.tab()).start()
    *blows, roll = [reply["result"] for reply in await tab.page.evaluate(SEND_TOGETHER, REQUESTS)]
    assert roll["seq"] == 1 or not can_switch
    assert sorted(told["seq"] for told in (*blows, roll)) == [1, 2, 3]
    assert [len(blow["effects"]) for blow in blows] == [2000, 2000]


async def test_one_that_is_under_way_when_storage_fails_is_dropped_and_can_be_sent_again(profile):
    tab = await profile.tab()
    await storage_command(profile, tab, "overrideQuotaForOrigin", quotaSize=400_000)
    await tab.start()
    replies = await tab.page.evaluate(SEND_TOGETHER, REQUESTS[:2])
    assert {reply and reply["error"]["code"] for reply in replies} == {None, 503}
    await storage_command(profile, tab, "overrideQuotaForOrigin")
    client = await profile.client(tab)
    told = [(await client.raw(again))["result"] for again in REQUESTS[:2]]
    assert [(each["seq"], each["replayed"]) for each in told] == [(1, False), (2, False)]
