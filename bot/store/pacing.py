"""Reads run on the event loop, so a long one must let other members in as it goes."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from sqlalchemy.util import await_

T = TypeVar("T")

_WORK_S = 0.004


def paced(items: Iterable[T]) -> Iterator[T]:
    """Rest for half as long as the work took. Merely yielding would starve the writer's thread."""
    began = time.monotonic()
    for item in items:
        yield item
        if (worked := time.monotonic() - began) > _WORK_S:
            await_(asyncio.sleep(min(worked / 2, 0.05)))
            began = time.monotonic()
