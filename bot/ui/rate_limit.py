"""The rate limit keeps one member from crowding out the rest."""

import time
from collections import Counter
from collections.abc import Callable

from bot.rules.base.errors import Refusal

PER_MINUTE = 600
WHOLE_LOG = 30  # A command that reads a whole log, or prints a sheet, counts as this many.
CHART = 5


class RateLimit:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._minute_began = clock()
        self._used: Counter[int] = Counter()

    def spend(self, user: int, cost: int = 1) -> None:
        if (elapsed := self._clock() - self._minute_began) >= 60:
            self._minute_began, elapsed = self._clock(), 0
            self._used.clear()
        self._used[user] += cost
        if self._used[user] > PER_MINUTE:
            raise Refusal(
                f"That is over the limit of {PER_MINUTE} commands a minute, "
                f"in which a download counts as {WHOLE_LOG} and a chart as {CHART}. "
                f"Try again in {61 - elapsed:.0f} seconds."
            )
