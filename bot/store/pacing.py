"""Reads run on the event loop, so a long one must let other members in as it goes."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from sqlalchemy.util import await_

T = TypeVar("T")

_WORK_S = 0.004
_BRIEF_S = 1.5


def paced(items: Iterable[T]) -> Iterator[T]:
    """Rest now and then, since merely yielding would starve the writer's thread.

    Brief work rests little, so that it is over soon. Longer work rests for a third of its time.
    """
    first = began = time.monotonic()
    for item in items:
        yield item
        if (worked := time.monotonic() - began) > _WORK_S:
            share = 0.1 if began - first < _BRIEF_S else 0.5
            await_(asyncio.sleep(min(worked * share, 0.05)))
            began = time.monotonic()
