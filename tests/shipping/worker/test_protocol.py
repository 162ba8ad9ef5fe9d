"""The bridge's own tests of the protocol, run against the engine in a browser.

Each async test of these modules that takes `wire` or `process` runs here too, unless it is listed below.
"""

import inspect
from importlib import import_module
from types import SimpleNamespace

import pytest
import pytest_asyncio

from tests.shipping.worker.tabs import Profile, hosting
from tests.support.wire import Wire

pytestmark = pytest.mark.asyncio(loop_scope="module")

MODULES = [
    *(f"server.test_{name}" for name in ("applying", "backlog", "framing", "history", "neighbours")),
    *(f"server.test_{name}" for name in ("pairing", "restoring", "slow_work")),
    "tracker.test_playing",
    "test_docs",
]
ABOUT_SOCKETS_AND_PROCESSES = {
    "test_a_client_that_stops_reading_is_closed_and_nobody_waits_for_it",
    "test_a_client_that_reads_slowly_is_waited_for_and_hears_new_events_last",
    "test_hundreds_of_silent_connections_keep_nobody_out",
    "test_more_silent_connections_than_descriptors_cost_a_paired_client_nothing",
    "test_input_far_over_each_limit_is_refused_under_a_cap_on_memory_and_time",
    "test_http_answers_only_for_a_loopback_host",
}
ABOUT_THE_SECRET = {
    "test_a_wrong_secret_closes_the_connection",
    "test_a_batch_gets_one_guess",
    "test_a_secret_from_the_environment_stays_exact",
}
REACHING_INTO_THE_BRIDGE = {
    "test_a_fault_of_ours_costs_one_request",
    "test_a_released_row_takes_its_time_from_the_journal",
    "test_a_journal_that_fails_half_way_through_a_backlog_closes_the_connection",
    "test_another_world_gets_its_turn_in_the_middle_of_a_flood",
    "test_an_event_that_cannot_be_committed_is_told_to_nobody",
    "test_an_event_that_fails_half_written_leaves_nothing_and_spares_its_neighbour",
    "test_a_batch_stops_once_its_replies_are_too_large",
    "test_a_backup_larger_than_a_frame_goes_out_and_comes_back",
}
COMPANION_ONLY = ABOUT_SOCKETS_AND_PROCESSES | ABOUT_THE_SECRET | REACHING_INTO_THE_BRIDGE

OVER_THE_WIRE = {
    name: test
    for module in MODULES
    for name, test in vars(import_module(f"tests.{module}")).items()
    if name.startswith("test_")
    and inspect.iscoroutinefunction(test)
    and {"wire", "process"} & inspect.signature(test).parameters.keys()
}
assert OVER_THE_WIRE.keys() >= COMPANION_ONLY
globals().update({name: test for name, test in OVER_THE_WIRE.items() if name not in COMPANION_ONLY})


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def shared(browser, engine_bundle):
    """One engine, and a backup of it while it is empty: restoring that is quicker than starting another."""
    with hosting(engine_bundle) as host:
        async with Profile(await browser.new_context(), host) as profile:
            tab = await (await profile.tab()).start()
            client = await profile.client(tab)
            client.patience = 120
            yield tab, (await client.call("backup"))["name"]
    assert profile.errors == []


@pytest_asyncio.fixture(loop_scope="module")
async def wire(shared):
    tab, empty = shared
    async with Wire(tab.port) as wire:
        await (await wire.client("cleaner")).call("restore", name=empty)
        await (await wire.client("cleaner")).call("ping")  # The first request reads the pack again.
        yield wire


@pytest_asyncio.fixture(loop_scope="module")
async def process(profile):
    """An engine with a store of its own."""
    tab = await (await profile.tab()).start()
    return SimpleNamespace(start=lambda: tab)
