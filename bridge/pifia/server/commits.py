"""Letting the events of several worlds share one wait for the disk."""

import asyncio
from collections.abc import Callable

from pifia.store import Journal
from pifia.world import Publish
from pifia_schemas.effects import Resolution
from pifia_schemas.errors import JournalError

_Job = tuple[Callable[[], Publish], asyncio.Future[Resolution]]


class GroupCommit:
    """Events that arrive together are resolved, committed and published in one go.

    Nothing else runs meanwhile, so nobody sees what is not yet on the disk. If the journal fails, they all
    fail. A world's lock keeps it to one event in a group.
    """

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._jobs: list[_Job] = []

    def submit(self, stage: Callable[[], Publish]) -> asyncio.Future[Resolution]:
        loop = asyncio.get_running_loop()
        if not self._jobs:
            loop.call_soon(self._run)
        self._jobs.append((stage, outcome := loop.create_future()))
        return outcome

    def _run(self) -> None:
        jobs, self._jobs = [job for job in self._jobs if not job[1].cancelled()], []
        try:
            with self._journal.transaction():
                staged = [
                    (publish, outcome) for stage, outcome in jobs if (publish := self._try(stage, outcome))
                ]
            for publish, outcome in staged:
                outcome.set_result(publish())
        except Exception as error:
            for _, outcome in jobs:
                if not outcome.done():
                    outcome.set_exception(error)

    def _try(self, stage: Callable[[], Publish], outcome: asyncio.Future[Resolution]) -> Publish | None:
        """An event that fails before it has written anything fails alone."""
        written = self._journal.changes
        try:
            return stage()
        except Exception as error:
            if isinstance(error, JournalError) or self._journal.changes != written:
                raise
            outcome.set_exception(error)
            return None
