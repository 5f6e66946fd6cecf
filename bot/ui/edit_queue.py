"""Edits wait their turn here, channel by channel, so that none delays a reply."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from typing import Any

from bot.rules.base.errors import Refusal
from bot.store.errors import Unavailable
from bot.ui.delivery import FAILURES, cause_of

log = logging.getLogger(__name__)

GATHER_S = 0.4  # This pause lets changes that come together make one edit.
MOST_WAITING = 60  # This limit is for each channel.
BOARD = "board"

Job = Callable[[], Awaitable[object]]


class EditQueue:
    def __init__(self) -> None:
        self._waiting: dict[int, dict[object, Job]] = {}
        self._tasks: set[asyncio.Task[None]] = set()
        self._hurry = asyncio.Event()
        self.paced = True

    def add(self, channel: int, name: object, job: Job) -> None:
        """A job takes the place of one by the same name that is still waiting."""
        if channel not in self._waiting:
            self.start(self._work_through(channel))
        jobs = self._waiting.setdefault(channel, {})
        if len(jobs) < MOST_WAITING or name in (BOARD, *jobs):
            jobs[name] = job

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def pause(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._hurry.wait(), seconds if self.paced else 0)

    async def finish(self) -> None:
        """Do all that is waiting, without the usual pauses."""
        self._hurry.set()
        while self._tasks:
            await asyncio.wait(self._tasks)
        self._hurry.clear()

    def abandon(self) -> None:
        for task in self._tasks:
            task.cancel()

    async def _work_through(self, channel: int) -> None:
        await self.pause(GATHER_S)
        jobs = self._waiting[channel]
        last: object = None
        try:
            while jobs:
                # The board takes every other turn, so that neither it nor the rest can starve.
                last = BOARD if BOARD in jobs and last != BOARD else next(iter(jobs))
                try:
                    await jobs.pop(last)()
                except (Unavailable, Refusal, *FAILURES) as error:
                    log.warning("Cannot update a message in %s: %s", channel, cause_of(error))
                except Exception:
                    log.exception("Error in updating a message in channel %s", channel)
        finally:
            del self._waiting[channel]
