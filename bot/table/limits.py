"""Keeping one member from crowding out the rest."""

import time
from collections import Counter
from collections.abc import Callable

from bot.rules.refusal import Refusal

PER_MINUTE = 600


class RateLimit:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._minute_began = clock()
        self._used: Counter[int] = Counter()

    def spend(self, user: int) -> None:
        if (elapsed := self._clock() - self._minute_began) >= 60:
            self._minute_began, elapsed = self._clock(), 0
            self._used.clear()
        self._used[user] += 1
        if self._used[user] > PER_MINUTE:
            raise Refusal(
                f"That is over the limit of {PER_MINUTE} commands a minute. "
                f"Try again in {61 - elapsed:.0f} seconds."
            )
